// A call of a script's method with arguments, made so that it allocates nothing. Reflection's own
// Invoke does allocate, and the script would be charged for that.
using System.Linq.Expressions;

namespace Host;

internal static class Invoker
{
    public static TDelegate For<TDelegate>(object? target, MethodInfo method, object?[] arguments) => Expression.Lambda<TDelegate>(
        Expression.Call(method.IsStatic ? null : Expression.Constant(target), method,
            method.GetParameters().Select(parameter => ArgumentFor(parameter, arguments[parameter.Position])))).Compile();

    static Expression ArgumentFor(ParameterInfo parameter, object? value)
    {
        Type type = Stage.Plain(parameter.ParameterType);
        return value == null ? Expression.Default(type) : Expression.Convert(Expression.Constant(value), type);
    }
}
