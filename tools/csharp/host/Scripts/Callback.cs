// The argument for a parameter such as `Action onDone`: a delegate that logs each call of itself.
using System;
using System.Linq;
using System.Reflection;
using StandIn;

namespace Host;

internal sealed class Callback(string name)
{
    const int MostParameters = 3;

    public string Name => name;

    /// <summary>
    /// A delegate that returns a value cannot be made: the value would be invented.
    /// </summary>
    public static bool CanMake(Type type) =>
        type.IsSubclassOf(typeof(Delegate)) && type.GetMethod("Invoke") is { } invoke
        && invoke.ReturnType == typeof(void) && invoke.GetParameters().Length <= MostParameters
        && !invoke.GetParameters().Any(parameter => parameter.ParameterType.IsByRef);

    public static Delegate Make(Type type, string name)
    {
        Type[] parameters =
            [.. type.GetMethod("Invoke")!.GetParameters().Select(p => p.ParameterType)];
        MethodInfo log = typeof(Callback).GetMethods().First(method =>
            method.Name == nameof(Log) && method.GetParameters().Length == parameters.Length);
        if (parameters.Length > 0) log = log.MakeGenericMethod(parameters);
        return log.CreateDelegate(type, new Callback(name));
    }

    public void Log() => Journal.Log($"{name}()");
    public void Log<A>(A a) => Journal.Log($"{name}({a:q})");
    public void Log<A, B>(A a, B b) => Journal.Log($"{name}({a:q}, {b:q})");
    public void Log<A, B, C>(A a, B b, C c) => Journal.Log($"{name}({a:q}, {b:q}, {c:q})");
}
