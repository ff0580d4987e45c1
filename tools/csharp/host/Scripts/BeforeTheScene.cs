// Code that Unity runs without any object in the scene to send it a message.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;

namespace Host;

internal static class BeforeTheScene
{
    /// <summary>The static methods marked [RuntimeInitializeOnLoadMethod], in the order of their load types.</summary>
    public static IEnumerable<MethodInfo> Initializers(Assembly scripts) =>
        from type in scripts.GetTypes()
        where !type.ContainsGenericParameters
        from method in type.GetMethods(ScriptAssembly.Declared & ~BindingFlags.Instance)
        let mark = method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>()
        where mark != null && method.GetParameters().Length == 0 && !method.IsGenericMethod
        orderby mark.loadType descending
        select method;

    /// <summary>Call it once the scene is set up. Like that, it is neither logged nor measured.</summary>
    public static void Run(Assembly scripts, IEnumerable<ScriptableObject> assets)
    {
        IEnumerable<Action> calls = Initializers(scripts).Select(Action (method) => () => Messages.Call(null, method, []))
            .Concat(assets.ToList().Select(Action (asset) => asset.Load));
        foreach (Action call in calls)
        {
            try
            {
                call();
            }
            catch (Exception exception)
            {
                Journal.Log(exception);
            }
        }
    }
}
