// The other end of the hooks that IteratorPatcher puts in. It sends an event as each call begins,
// and amends it with the result and the fields once the call is over.

namespace Host;

internal enum IteratorCall { GetEnumerator, MoveNext, Dispose }

internal sealed class IteratorWatch(ScriptAssembly assembly)
{
    /// <summary>One object of an iterator's class, and the line at which it stands.</summary>
    sealed class Watched(int id, IteratorClass kind)
    {
        public int Id => id;
        public IteratorClass Class => kind;
        public int Line { get; set; } = kind.HeadingLine;
    }

    /// <summary>The object whose next call is the watch's own, and must go through.</summary>
    [ThreadStatic] static object? passing;
    [ThreadStatic] static object? lastResult;
    [ThreadStatic] static int depth;
    [ThreadStatic] static int threadNumber;

    readonly Callers callers = new(assembly);
    readonly ConditionalWeakTable<object, Watched> objects = new();
    readonly Dictionary<Type, IteratorClass> classes = [];
    int objectsMade;
    int eventsSent;
    int threadsSeen = 1;

    /// <summary>Call it on the main thread, before any of the user's code runs.</summary>
    public static void Start(ScriptAssembly assembly)
    {
        threadNumber = 1;
        var watch = new IteratorWatch(assembly);
        Type hooks = assembly.Assembly.GetType(IteratorPatcher.HooksClass)!;
        hooks.GetField("OnMade")!.SetValue(null, (Action<object, int>)watch.Made);
        hooks.GetField("OnCall")!.SetValue(null, (Func<object, int, bool>)watch.Intercept);
        hooks.GetField("LastResult")!.SetValue(null, (Func<object?>)(() => lastResult));
    }

    void Made(object machine, int state)
    {
        lock (Replies.Turn)
        {
            Type type = machine.GetType();
            if (!classes.TryGetValue(type, out IteratorClass? kind))
            {
                classes[type] = kind = new IteratorClass(type, assembly);
                new Node { ["layouts"] = Layouts.Of([(type, kind.Machine.Name)]) }.Send();
            }
            var watched = new Watched(++objectsMade, kind);
            objects.Add(machine, watched);
            Replies.Send(BeginEvent("allocate", watched).Key("of").Value(TypeNames.Of(type))
                .Key("bytes").Value(kind.Bytes).Key("state").Value(state).EndObject());
        }
    }

    bool Intercept(object machine, int call)
    {
        bool isOwnCall = passing == machine;
        passing = null;
        if (isOwnCall || !objects.TryGetValue(machine, out Watched? watched)) return false;

        int number;
        lock (Replies.Turn)
        {
            number = eventsSent;
            Replies.Send(BeginEvent(((IteratorCall)call).ToString(), watched).EndObject());
        }
        depth++;
        try
        {
            passing = machine;
            object? result = CallAgain(machine, (IteratorCall)call);
            SendResult(number, machine, watched, result as bool?);
            lastResult = result;
            return true;
        }
        // A filter runs before any finally block does, and even if nothing will catch.
        catch (Exception exception) when (SendException(number, watched, exception))
        {
            throw;
        }
        finally
        {
            depth--;
        }
    }

    static object? CallAgain(object machine, IteratorCall call)
    {
        if (call == IteratorCall.MoveNext) return ((IEnumerator)machine).MoveNext();
        if (call == IteratorCall.GetEnumerator) return ((IEnumerable)machine).GetEnumerator();
        ((IDisposable)machine).Dispose();
        return null;
    }

    Json BeginEvent(string call, Watched watched)
    {
        if (threadNumber == 0) threadNumber = ++threadsSeen;
        eventsSent++;
        Json json = new Json().BeginObject().Key("call").Value(call).Key("id").Value(watched.Id)
            .Key("coroutine").Value(watched.Class.Machine.Name).Key("line").Value(watched.Line)
            .Key("file").Value(watched.Class.File)
            .Key("depth").Value(depth).Key("thread").Value(threadNumber);
        callers.Write(json, call, depth);
        return json;
    }

    /// <summary>`moved` is what a MoveNext returned, and null for the other calls.</summary>
    static void SendResult(int number, object machine, Watched watched, bool? moved)
    {
        lock (Replies.Turn)
        {
            Json json = new Json().BeginObject().Key("amend").Value(number);
            if (moved != null) json.Key("result").Value(moved.Value ? "true" : "false");
            if (moved == true) watched.Line = watched.Class.Machine.Line(machine) ?? watched.Line;
            if (moved == false) watched.Line = watched.Class.LastLine;
            watched.Class.Machine.Write(json.Key("line").Value(watched.Line), machine, opensBox: true);
            Replies.Send(json.EndObject());
        }
    }

    /// <summary>It never asks to catch.</summary>
    bool SendException(int number, Watched watched, Exception exception)
    {
        lock (Replies.Turn)
        {
            watched.Line = callers.LineOf(exception, watched.Class.Type) ?? watched.Line;
            Replies.Send(new Json().BeginObject().Key("amend").Value(number)
                .Key("result").Value("threw").Key("line").Value(watched.Line)
                .Key("exception").Value(RunCommand.Describe(exception)).EndObject());
        }
        return false;
    }
}
