// Which methods of a script are coroutines: those that return IEnumerator.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using StandIn;

namespace Host;

internal static class Coroutines
{
    /// <summary>In declaration order, the script's own before those it inherits.</summary>
    public static List<MethodInfo> Of(Type script) =>
    [
        .. Messages.MethodsOf(script)
            .Where(method => method.ReturnType == typeof(IEnumerator)
                && method is { IsAbstract: false, IsSpecialName: false, IsGenericMethod: false }
                && !method.Name.StartsWith('<') && !method.Name.EndsWith("GetEnumerator"))
            .DistinctBy(method => method.GetBaseDefinition()),
    ];

    /// <summary>
    /// The methods that start a coroutine which is one of their local functions. That needs its
    /// method's variables, so to call the method is the only way to start it.
    /// </summary>
    public static List<MethodInfo> StartersOfLocal(Type script)
    {
        List<MethodInfo> locals =
        [
            .. script.GetNestedTypes(BindingFlags.NonPublic).Prepend(script)
                .SelectMany(type => type.GetMethods(ScriptAssembly.Declared))
                .Where(method => method.Name.StartsWith('<') && method.ReturnType == typeof(IEnumerator)),
        ];
        return
        [
            .. from method in Messages.MethodsOf(script)
               where !method.IsGenericMethod && !CallGraph.IsMessage(method.Name) && !CallGraph.IsShutdown(method.Name)
               where locals.Exists(local => local.Name.StartsWith($"<{method.Name}>", StringComparison.Ordinal)
                   && CallGraph.From(script, method) is { StartsAnyCoroutine: true } graph && graph.Reaches(local))
               select method,
        ];
    }

    public static string Signature(MethodBase method) =>
        $"{PlainName(method)}({string.Join(", ", method.GetParameters().Select(Declaration))})";

    /// <summary>The class that Roslyn made of the method, or null if it has no yield.</summary>
    public static Type? IteratorOf(MethodBase method) =>
        method.GetCustomAttribute<IteratorStateMachineAttribute>()?.StateMachineType;

    static string PlainName(MethodBase method) => method.IsConstructor ? "new " + method.DeclaringType!.Name
        : method.Name.StartsWith('<') ? Machine.MethodIn(method.Name) : method.Name;

    static string Declaration(ParameterInfo parameter) =>
        $"{TypeNames.Of(parameter.ParameterType)} {parameter.Name}";
}
