// Holds each twin against Roslyn's class. All the fields are sent first, so that they are not lost
// if some iterator then hangs or crashes the process.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Host;

internal sealed class Prover
{
    readonly Scenario scenario;
    readonly TwinAssembly assembly;
    readonly List<Twin> twins;

    /// <summary>
    /// Each side has a copy of the assembly to itself, so they share no static field.
    /// </summary>
    readonly Lazy<(Assembly Roslyns, Assembly Ours)> copies;

    Prover(Request request, CSharpCompilation compilation, List<Twin> twins)
    {
        this.twins = twins;
        scenario = new Scenario(request);
        assembly = new TwinAssembly(compilation, twins);
        copies = new(() => (Load(), Load()));
    }

    /// <summary>
    /// What had errors is blanked out in the compilation, so such a member is not in it.
    /// </summary>
    public static void Run(
        Request request, CSharpCompilation compilation, List<BoundMember> members)
    {
        List<Twin> twins =
            [.. request.Objects("twins").Select((twin, index) => new Twin(twin, members, index))];
        foreach (Twin twin in twins.Where(
            twin => Pruner.WhyBlanked(twin.Member.Syntax.Span) != null).ToList())
        {
            new Node
            {
                ["index"] = twin.Index,
                ["obstacle"] = Pruner.WhyBlanked(twin.Member.Syntax.Span),
            }.Send();
            twins.Remove(twin);
        }
        if (twins.Count == 0) return;
        foreach (Twin twin in twins.Where(twin => twin.Home == null))
        {
            twin.Obstacle = "it is among top-level statements";
        }

        var prover = new Prover(request, compilation, twins);
        foreach (Twin twin in twins)
        {
            new Node
            {
                ["index"] = twin.Index,
                ["shapes"] = twin.Classes.Select(name => prover.assembly.ShapeOf(name, twin))
                    .OfType<Node>().ToList(),
            }.Send();
        }
        foreach (Twin twin in twins)
        {
            Node result = prover.RunBoth(twin);
            result["index"] = twin.Index;
            result.Send();
        }
    }

    Node RunBoth(Twin twin)
    {
        if (twin.Obstacle != null) return new Node { ["obstacle"] = twin.Obstacle };
        try
        {
            Transcript roslyns = Record(copies.Value.Roslyns, twin, isOurs: false);
            if (roslyns.FirstDifference(Record(copies.Value.Ours, twin, isOurs: true)) == null)
            {
                return roslyns.Counts();
            }

            // An earlier difference may have left its mark on static fields, so this starts afresh.
            roslyns = Record(Load(), twin, isOurs: false);
            if (roslyns.FirstDifference(Record(Load(), twin, isOurs: false)) != null)
            {
                throw new UserError(
                    "two runs of Roslyn's own class differ, "
                    + "so it depends on something such as the real clock");
            }
            Node result = roslyns.Counts();
            result["difference"] = roslyns.FirstDifference(Record(Load(), twin, isOurs: true));
            return result;
        }
        catch (UserError obstacle)
        {
            return new Node { ["obstacle"] = obstacle.Message };
        }
    }

    Assembly Load() => Assembly.Load(assembly.Image);

    /// <summary>It says first which side runs, so that a hang can be blamed on that side.</summary>
    Transcript Record(Assembly copy, Twin twin, bool isOurs)
    {
        new Node { ["running"] = twin.Index, ["ours"] = isOurs }.Send();
        Type owner = Closed(copy.GetType(TwinAssembly.FullName(twin.Member.Symbol.ContainingType))!,
            type => type.GetGenericArguments(),
            (type, arguments) => type.MakeGenericType(arguments));
        string machine = assembly.NameHere(twin.Classes[0], twin);
        MethodInfo method = Array.Find(owner.GetMethods(ScriptAssembly.Declared), one => isOurs
                ? one.Name == twin.Method
                : Coroutines.IteratorOf(one)?.Name.Split('`')[0] == machine)
            ?? throw new UserError(
                "it captures variables, so only the method around it can call it");
        method = Closed(
            method, one => one.GetGenericArguments(),
            (one, arguments) => one.MakeGenericMethod(arguments));
        return new Lockstep(new Subject(owner, method), twin, scenario, ValuesFor(method)).Run();
    }

    /// <summary>
    /// A --set that names another iterator's parameter is not meant for this one.
    /// </summary>
    Dictionary<string, string> ValuesFor(MethodInfo method) => scenario.Values
        .Where(value => scenario.FromAssets.Contains(value.Key)
            || method.GetParameters().Any(own => own.Name == ValuePath.Head(value.Key))
            || !twins.Exists(other => other.Member.Symbol.Parameters.Any(
                theirs => theirs.Name == ValuePath.Head(value.Key))))
        .ToDictionary(value => value.Key, value => value.Value);

    /// <summary>Each type parameter becomes int, or if that breaks a constraint, string.</summary>
    static T Closed<T>(T open, Func<T, Type[]> parametersOf, Func<T, Type[], T> close)
    {
        Type[] parameters = parametersOf(open);
        if (parameters.Length == 0) return open;
        foreach (Type argument in (Type[])[typeof(int), typeof(string)])
        {
            try
            {
                return close(open, Array.ConvertAll(parameters, _ => argument));
            }
            catch (ArgumentException)
            {
                continue;
            }
        }
        throw new UserError("it is generic, and takes neither int nor string");
    }
}
