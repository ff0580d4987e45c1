// Unity never calls Dispose or Reset, nor MoveNext after the end, so a trace cannot show what they
// do. A probe calls them by hand, at each suspension point, on an iterator that no scheduler knows.
using System;
using System.Collections;
using System.Reflection;
using StandIn;

namespace Host;

internal sealed class Probes(ScriptAssembly assembly, Stage stage, Scenario scenario) : IObserver
{
    const int MostMoves = 12;

    enum Call { Dispose, MoveNext, Reset }

    readonly List<string> log = [];

    public IEnumerable<Node> Run()
    {
        foreach (MethodInfo method in Coroutines.Of(stage.ScriptType))
        {
            if (Coroutines.IteratorOf(method) is not { } type) continue;
            if (!method.IsStatic && stage.Target == null) continue;
            var machine = new Machine(type, assembly);
            bool hasEnded = false;
            for (int moves = 0; moves <= MostMoves && !hasEnded; moves++)
            {
                List<Node> actions = [];
                hasEnded = Probe(actions, method, machine, moves, Call.Dispose, Call.MoveNext);
                Probe(actions, method, machine, moves, Call.Reset);
                if (hasEnded) Probe(actions, method, machine, moves, Call.MoveNext);
                yield return new Node { ["type"] = TypeNames.Of(type), ["moves"] = moves, ["actions"] = actions };
            }
        }
    }

    /// <summary>Records calls on a fresh iterator. True if the moves before had ended it.</summary>
    bool Probe(List<Node> actions, MethodInfo method, Machine machine, int moves, params Call[] calls)
    {
        World.Reset(this, scenario.TimeScale, scenario.Seed);
        UnityEngine.MonoBehaviour script = stage.Build();
        Clock.BeginFrame(scenario.Dt(1));
        script.Refresh();
        var iterator = (IEnumerator)Messages.Call(stage.Target, method, Arguments(method, script))!;

        bool hasEnded = false;
        for (int i = 0; i < moves; i++) hasEnded = Make(Call.MoveNext, iterator, out _) != true;

        foreach (Call call in calls)
        {
            log.Clear();
            bool? returned = Make(call, iterator, out Exception? thrown);
            var action = new Node { ["call"] = call.ToString(), ["returned"] = returned, ["threw"] = thrown?.GetType().Name };
            actions.Add(machine.Write(action, iterator).With("scene", new SceneRecord(script.gameObject).Record()).With("log", log.ToArray()));
        }
        return hasEnded;
    }

    static bool? Make(Call call, IEnumerator iterator, out Exception? thrown)
    {
        thrown = null;
        try
        {
            if (call == Call.MoveNext) return iterator.MoveNext();
            if (call == Call.Reset) iterator.Reset();
            else ((IDisposable)iterator).Dispose();
        }
        catch (Exception exception)
        {
            thrown = exception;
        }
        return null;
    }

    /// <summary>Each parameter gets the field of its name, or else its type's default.</summary>
    static object?[] Arguments(MethodInfo method, object script) =>
        Array.ConvertAll(method.GetParameters(), parameter =>
            script.GetType().GetField(parameter.Name!, ScriptAssembly.Declared) is { } field
                && field.FieldType.IsAssignableTo(parameter.ParameterType)
                ? field.GetValue(script)
                : null);

    public void Logged(string text) => log.Add(text);
}
