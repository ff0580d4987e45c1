// The host is tracecmp's child process on Mono or .NET. It reads one request from a file, compiles,
// traces or times a script, and replies in JSON lines. docs/internals/host.md has the protocol.

namespace Host;

/// <summary>A failure that the user can mend. The message names the cause and the fix.</summary>
internal class UserError(string message) : Exception(message)
{
    /// <summary>The last reply.</summary>
    public virtual Node ToNode() => new() { ["error"] = Message.ReplaceLineEndings(" ") };
}

internal static class Program
{
    public const int Trouble = 2;

    /// <summary>Exits outright, since a script may have left a thread running.</summary>
    static void Main(string[] arguments)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        CultureInfo.DefaultThreadCurrentUICulture = CultureInfo.InvariantCulture;
        int status = Serve(arguments);
        if (!RunCommand.HasBegun) Environment.Exit(status);
    }

    static int Serve(string[] arguments)
    {
        if (arguments.Length != 1)
        {
            Console.Error.WriteLine("usage: dotnet host.dll REQUEST.json 3>REPLIES");
            return Trouble;
        }

        try
        {
            Run(Request.Read(arguments[0]));
            return 0;
        }
        catch (UserError error)
        {
            error.ToNode().Send();
            return Trouble;
        }
    }

    static void Run(Request request)
    {
        switch (request.Text("command"))
        {
            case "compile":
                Roslyn.LoadFrom(request.Text("roslyn"));
                CompileCommand.Run(request);
                break;
            case "lower":
                Roslyn.LoadFrom(request.Text("roslyn"));
                LowerCommand.Run(request);
                break;
            case "port":
                Roslyn.LoadFrom(request.Text("roslyn"));
                PortCommand.Run(request);
                break;
            case "trace":
                TraceCommand.Run(request);
                break;
            case "run":
                RunCommand.Run(request);
                break;
            case "bench":
                BenchCommand.Run(request);
                break;
            case var unknown:
                throw new UserError($"unknown command '{unknown}': use compile, lower, port, trace, run or bench");
        }
    }
}
