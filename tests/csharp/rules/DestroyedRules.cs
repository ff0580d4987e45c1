// What a script can still do with an object that has been destroyed.
using System;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;
using static Rules.Game;
using Object = UnityEngine.Object;

namespace Rules;

internal static class DestroyedRules
{
    sealed class Mourner : MonoBehaviour
    {
        void OnDestroy() => Debug.Log($"{name} at {transform.position.x}");
    }

    public static void Using_a_destroyed_object_throws_and_ends_the_coroutine(Game game)
    {
        Transform other = new GameObject("other").transform;
        object move = Do(() => other.position = Vector3.one);
        game.Play(Do(() => Object.Destroy(other.gameObject)), move, "moved", null,
            Do(() => Debug.Log(other == null)), move, "never").Run(3);
        game.Logs("1:Destroy(other)", "1:moved", "2:True",
            "2:The Transform is used after it was destroyed");
    }

    public static void OnDestroy_can_still_use_its_own_object(Game game)
    {
        Mourner script = Add<Mourner>();
        game.Run(1).Start(Do(() => Object.DestroyImmediate(script.gameObject)));
        game.Logs("1:DestroyImmediate(gameObject)", "1:stage at 0");
    }

    public static void Every_property_and_plain_method_of_a_destroyed_object_throws(Game _)
    {
        string[] usable =
        [
            .. from type in typeof(Object).Assembly.GetExportedTypes()
               where type == typeof(GameObject) || type == typeof(Material)
                   || (type.IsSubclassOf(typeof(Component)) && !type.IsAbstract)
               let destroyed = Destroyed(type)
               from method in destroyed.GetType()
                    .GetMethods(BindingFlags.Instance | BindingFlags.Public)
               where method.GetBaseDefinition().DeclaringType != typeof(object)
                   && !method.IsGenericMethod && method.Name != nameof(Object.GetInstanceID)
                   && (method.IsSpecialName || method.GetParameters().Length == 0)
               where !ThrowsMissingReference(method, destroyed)
               select $"{method.DeclaringType!.Name}.{method.Name}",
        ];
        Expect.Equal("", string.Join(", ", usable.Distinct()));
    }

    static Object Destroyed(Type type)
    {
        var owner = new GameObject();
        Object made = type == typeof(GameObject) ? owner
            : type == typeof(Material) ? new Material()
            : owner.AddComponent(type);
        made.DestroyNow();
        return made;
    }

    static bool ThrowsMissingReference(MethodInfo method, Object target)
    {
        using Meter.Scope script = Meter.Charge(Meter.Script);
        try
        {
            Messages.Call(target, method, new object?[method.GetParameters().Length]);
            return false;
        }
        catch (MissingReferenceException)
        {
            return true;
        }
    }
}
