// Roslyn's errors and warnings as tracecmp is sent them, each with its place.

namespace Host;

internal static class Diagnostics
{
    const int MostWarnings = 100;

    /// <summary>Unity turns off the warnings about a field that is never assigned or used, since the Inspector sets those.
    /// A new .NET project turns on nullable references, so a `string?` is no cause for one either.</summary>
    public static bool IsWarning(Diagnostic diagnostic) =>
        diagnostic.Severity == DiagnosticSeverity.Warning && diagnostic.Id is not ("CS0169" or "CS0649" or "CS8632") && FileOf(diagnostic) != "";

    public static void Send(IEnumerable<Diagnostic> errors, IEnumerable<Diagnostic> all) => new Node
    {
        ["errors"] = errors.Select(error => ToNode(error).With("place", Reasons.Place(error.Location)).With("text", Reasons.Of(error))),
        ["warnings"] = all.Where(IsWarning).Take(MostWarnings).Select(ToNode),
    }.Send();

    /// <summary>Empty if it is in no file, or in code that the host has added.</summary>
    static string FileOf(Diagnostic diagnostic) =>
        diagnostic.Location.SourceTree?.FilePath is { } path && File.Exists(path) ? path : "";

    static Node ToNode(Diagnostic diagnostic)
    {
        var node = new Node { ["message"] = $"{diagnostic.GetMessage(CultureInfo.InvariantCulture)} ({diagnostic.Id})" };
        if (FileOf(diagnostic) == "") return node;
        var start = diagnostic.Location.GetLineSpan().StartLinePosition;
        return node.With("file", FileOf(diagnostic)).With("line", start.Line + 1).With("column", start.Character + 1);
    }
}
