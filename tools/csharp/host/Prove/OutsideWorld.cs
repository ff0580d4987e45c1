// A made-up string must never become a path, an address or a command. So values are made up only for
// code that keeps to the parts of the library which just compute, as far as its IL shows. This
// guards against accidents, and is no sandbox.
using System.Reflection;
using System.Text.RegularExpressions;
using StandIn;

namespace Host;

internal static class OutsideWorld
{
    /// <summary>Each pattern is for the start of "Namespace.Type.Member". What none of them matches is refused.</summary>
    static readonly Regex Harmless = new("^System\\.(" + string.Join('|',
        @"(?!Environment\.|AppDomain\.|Console\.(Read|Open|Set)|Type\.Invoke)[^.]+\.\.?[^.]+$",
        @"Environment\.get_(CurrentManagedThreadId|NewLine|TickCount)",
        @"(Buffers|Collections|Globalization|Linq|Numerics|Text|Runtime\.(Compiler|Exception)Services)\.",
        @"Diagnostics\.(Contracts|Debug|Stopwatch)\.",
        @"IO\.((Text|String|Binary)(Reader|Writer)|(Memory)?Stream)\.",
        @"IO\.Path\.(?!GetTempFileName|Exists)",
        @"Reflection\.\w+\.(get_|Get|Is|op_)",
        @"Runtime\.InteropServices\.(Collections|Memory)Marshal\.",
        @"Threading\.(CancellationToken|Interlocked|Lock|Scope|Monitor(?!\.Wait)|ReaderWriterLockSlim|Volatile)\.") + ")");

    /// <summary>Whether the call is harmless in itself. The user's own code is, unless it is native.</summary>
    public static bool MayCall(MethodBase method) => method.DeclaringType is { } type && (Slot.IsUsers(type)
        ? !method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)
        : type.Module == typeof(World).Module || typeof(Exception).IsAssignableFrom(type)
            || Harmless.IsMatch($"{type.Namespace}.{type.Name}.{method.Name}"));

    /// <summary>The name of a method that is not harmless, and that this code may come to call. Null if there is none.</summary>
    public static string? FirstUse(IEnumerable<MemberInfo> code)
    {
        HashSet<MemberInfo> seen = [];
        var pending = new Queue<MemberInfo>(code);
        while (pending.TryDequeue(out MemberInfo? member))
        {
            Type? type = member as Type ?? member.DeclaringType;
            if (type == null || type.HasElementType || type.IsGenericParameter) continue;
            if (member is MethodBase method && !MayCall(method)) return $"{TypeNames.Of(type)}.{method.Name.TrimStart('.')}";
            if (member is MethodInfo { IsGenericMethod: true } generic) Array.ForEach(generic.GetGenericArguments(), pending.Enqueue);
            Array.ForEach(type.GenericTypeArguments, pending.Enqueue);
            if (!Slot.IsUsers(type)) continue;

            // Without its type arguments, so that a generic recursion ends.
            MemberInfo definition = member.Module.ResolveMember(member.MetadataToken)!;
            if (!seen.Add(definition)) continue;
            foreach (MemberInfo next in ReachedFrom(definition).OfType<MemberInfo>()) pending.Enqueue(next);
        }
        return null;
    }

    /// <summary>Once a class is in use, the runtime, the library and the engine may call some of its methods unseen.</summary>
    static IEnumerable<MemberInfo?> ReachedFrom(MemberInfo member) => member switch
    {
        Type type =>
        [
            type.BaseType,
            .. ScriptAssembly.MethodsAndConstructors(type).Where(method => method is ConstructorInfo || method.IsVirtual
                || CallGraph.IsMessage(method.Name) || CallGraph.IsShutdown(method.Name)),
        ],
        MethodBase method =>
        [
            method.DeclaringType, .. Instructions.Of(method).Select(step => Instructions.Member(method, step)), .. CalledByName(method),
        ],
        _ => [member.DeclaringType],
    };

    /// <summary>Its overrides, and the methods of scripts that it may name to SendMessage or StartCoroutine.</summary>
    static IEnumerable<MethodInfo> CalledByName(MethodBase caller)
    {
        HashSet<string> literals = [.. CallGraph.Literals(caller)];
        bool mayBeOverridden = caller is { IsVirtual: true, IsFinal: false };
        return from type in literals.Count > 0 || mayBeOverridden ? caller.Module.GetTypes() : []
               let isScript = type.IsSubclassOf(typeof(UnityEngine.MonoBehaviour))
               where isScript || mayBeOverridden
               from method in type.GetMethods(ScriptAssembly.Declared)
               where (isScript && literals.Contains(method.Name))
                   || (mayBeOverridden && method.IsVirtual && method.Name.Split('.')[^1] == caller.Name)
               select method;
    }
}
