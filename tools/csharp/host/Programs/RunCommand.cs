// Runs a program whose iterators have hooks. Its replies share a pipe with what the program prints,
// so tracecmp knows the order of the two.

namespace Host;

internal static class RunCommand
{
    /// <summary>Sends what is written to it as replies, which are not part of the log.</summary>
    sealed class ErrorWriter : TextWriter
    {
        public override Encoding Encoding => Encoding.UTF8;

        public override void Write(char value) => Write(value.ToString());

        public override void Write(char[] buffer, int index, int count) =>
            Write(new string(buffer, index, count));

        public override void Write(string? value) => Replies.Send("stderr", value ?? "");
    }

    /// <summary>From then on the process ends as the program would: when its threads have.</summary>
    public static bool HasBegun { get; private set; }

    public static void Run(Request request)
    {
        Replies.Mark = request.Text("mark");
        ScriptAssembly assembly = ScriptAssembly.Load(request.Text("assembly"));
        Replies.Send("built_with", assembly.BuiltWith);
        foreach ((_, string notice) in assembly.Notices) Replies.Notice(notice);
        if (assembly.Assembly.GetTypes().Any(typeof(IAsyncStateMachine).IsAssignableFrom))
        {
            Replies.Notice("its async methods and async iterators run, and their calls are not shown");
        }

        Console.SetError(new ErrorWriter());
        AppDomain.CurrentDomain.UnhandledException +=
            (_, crash) => Die((Exception)crash.ExceptionObject, assembly);
        IteratorWatch.Start(assembly);
        Action program = assembly.Assembly.EntryPoint is { } main
            ? () => CallMain(main)
            : Walker.For(assembly, request.OptionalText("coroutine"), new Scenario(request));
        HasBegun = true;
        program();
    }

    public static string Describe(Exception exception) =>
        $"{exception.GetType().Name}: {exception.Message}";

    static void CallMain(MethodInfo main)
    {
        object?[] arguments = main.GetParameters().Length == 0 ? [] : [Array.Empty<string>()];
        if (Messages.Call(null, main, arguments) is int status) Environment.ExitCode = status;
    }

    static void Die(Exception exception, ScriptAssembly assembly)
    {
        string? place = new Callers(assembly).PlaceOf(exception);
        // Many examples end so, to keep their window open.
        if (exception.TargetSite is { Name: nameof(Console.ReadKey) } thrower
            && thrower.Module == typeof(Console).Module)
        {
            Replies.Send("waits_for_key", place ?? "a line of a library");
            Environment.Exit(0);
        }
        Replies.Send("cause",
            $"an exception was not caught{(place != null ? " at " + place : "")}: {Describe(exception)}");
        Environment.Exit(Program.Trouble);
    }
}
