// The stand-in is written for .NET 10, and is built a second time for Mono, whose class library is
// older. These are the parts of the newer library that it uses and that Mono lacks.
#if MONO
namespace System.Runtime.CompilerServices
{
    internal static class IsExternalInit;

    [AttributeUsage(AttributeTargets.Struct)]
    internal sealed class InterpolatedStringHandlerAttribute : Attribute;
}

namespace System
{
    internal static class StandInPolyfills
    {
        public static bool IsAssignableTo(this Type type, Type other) =>
            other.IsAssignableFrom(type);

        public static T CreateDelegate<T>(this MethodInfo method, object? target)
            where T : Delegate => (T)method.CreateDelegate(typeof(T), target);
    }
}
#endif
