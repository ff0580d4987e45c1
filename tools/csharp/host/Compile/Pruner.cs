// Most scripts name other classes of their project, but seldom in the coroutine. So whatever fails
// to compile is blanked out, and then whatever fails for lack of that, until the rest compiles or
// the coroutine itself is hit. Blanking keeps every line and offset where it was.
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Host;

internal static class Pruner
{
    /// <summary>The code that has been blanked out of the first file, and why.</summary>
    static readonly List<(TextSpan Span, string Why)> blanked = [];

    /// <summary>By the names that went with some cut, the first cause of that.</summary>
    static readonly Dictionary<string, string> lost = [];

    /// <summary>The coroutine's name may be absent; then any that compiles will do.</summary>
    public static CSharpCompilation Prune(CSharpCompilation compilation, string? coroutine)
    {
        ReportErrors(compilation);
        int declared = Needs.CoroutinesIn(compilation.SyntaxTrees[0]).Count();
        CSharpCompilation original = compilation;
        compilation = Blanked(compilation, (current, cuts) => RequireCoroutine(current, coroutine, cuts, original));

        string[] left = [.. Needs.CoroutinesIn(compilation.SyntaxTrees[0]).Select(NameOf)];
        if (coroutine == null && left.Length < declared)
        {
            CompileNotices.Add($"of its {declared} coroutines, only {string.Join(", ", left)} "
                + "can run: the rest did not compile", Concern.Start);
        }
        return compilation;
    }

    /// <summary>Each round's cuts are shown to `inspect` before they are made.</summary>
    public static CSharpCompilation Blanked(
        CSharpCompilation compilation, System.Action<CSharpCompilation, List<Cut>>? inspect = null)
    {
        while (Errors(compilation.GetDiagnostics()) is [_, ..] errors)
        {
            // Without `inspect` the caller asks WhyBlanked, and for that the first file's text must not move.
            SyntaxTree main = compilation.SyntaxTrees[0];
            List<Cut> cuts = errors.ConvertAll(error => Cut.For(error, error.Location.SourceTree == main,
                    mayMoveText: inspect != null || error.Location.SourceTree != main)
                ?? throw new UserError($"{Place(error)}: {error.GetMessage()} ({error.Id})"));
            inspect?.Invoke(compilation, cuts);
            blanked.AddRange(from cut in cuts
                             where cut.Member != null && cut.Tree == compilation.SyntaxTrees[0]
                             select (cut.Span, Describe(cut.Error)));
            foreach (IGrouping<SyntaxTree, Cut> inTree in cuts.GroupBy(cut => cut.Tree))
            {
                compilation = compilation.ReplaceSyntaxTree(inTree.Key, Blank(inTree.Key, inTree, inTree.Key == main));
            }
        }
        return compilation;
    }

    /// <summary>Null if nothing of that part of the first file has been blanked out.</summary>
    public static string? WhyBlanked(TextSpan span) => blanked.Find(cut => cut.Span.OverlapsWith(span)).Why;

    public static string Describe(Diagnostic error) => $"{Place(error)}: {Reason(error)}";

    public static string Notice(Diagnostic error, string what) => $"{Place(error)}: left out {what}: {Reason(error)}";

    /// <summary>
    /// From these, tracecmp can tell whether a newer compiler would do better. An error of syntax is
    /// the end.
    /// </summary>
    public static List<Diagnostic> ReportErrors(CSharpCompilation compilation)
    {
        List<Diagnostic> syntax = Errors(compilation.GetParseDiagnostics());
        List<Diagnostic> errors = syntax.Count > 0 ? syntax : Errors(compilation.GetDiagnostics());
        Json json = new Json().BeginObject().Key("errors").BeginArray();
        foreach (Diagnostic error in errors)
        {
            json.BeginObject().Key("place").Value(Place(error))
                .Key("text").Value(Reason(error)).EndObject();
        }
        Replies.Send(json.EndArray().EndObject());
        return syntax is [var first, ..]
            ? throw new UserError($"{Place(first)}: {first.GetMessage()} ({first.Id})")
            : errors;
    }

    static string NameOf(MethodDeclarationSyntax method) => method.Identifier.Text;

    static List<Diagnostic> Errors(IEnumerable<Diagnostic> diagnostics) =>
    [
        .. diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)
            .OrderBy(error => error.Location.SourceTree?.FilePath)
            .ThenBy(error => error.Location.SourceSpan.Start),
    ];

    /// <summary>Fails if the cuts would harm every coroutine that the user might mean.</summary>
    static void RequireCoroutine(CSharpCompilation compilation, string? name, List<Cut> cuts, CSharpCompilation original)
    {
        IEnumerable<MethodDeclarationSyntax> candidates = name == null
            ? Needs.CoroutinesIn(compilation.SyntaxTrees[0])
            : compilation.SyntaxTrees.SelectMany(Needs.CoroutinesIn)
                .Where(method => NameOf(method) == name.Split('.')[^1]);

        string? complaint = null;
        foreach (MethodDeclarationSyntax candidate in candidates)
        {
            HashSet<SyntaxNode> needed = Needs.Of(candidate, compilation);
            List<Cut> harmful = cuts.FindAll(cut => needed.Contains(cut.Member!) && !(cut.IsPatch && ProjectSources.WasSearched));
            if (harmful.Count == 0) return;

            // An unknown type causes other errors, so it is the one to report.
            Cut cause = harmful.Find(cut => UnknownName(cut.Error) != null) ?? harmful[0];
            complaint ??= Explain(cause.Error, NameOf(candidate), compilation, original);
        }
        if (complaint != null) throw new UserError(complaint);
    }

    static string Explain(Diagnostic error, string coroutine, CSharpCompilation compilation, CSharpCompilation original)
    {
        if (WhyLost(error) != null) return $"{Place(error)}: the coroutine {coroutine} does not compile: {Reason(error)}";
        return UnknownName(error) is { } name
            ? $"{Place(error)}: the coroutine {coroutine} needs {name}, {Unknowns.AboutName(name, error, original)}"
            : $"{Place(error)}: the coroutine {coroutine} does not compile: {Reason(error)}{Unknowns.AboutMember(error, compilation)}";
    }

    /// <summary>Null unless the error is about a name that an earlier cut took away.</summary>
    static string? WhyLost(Diagnostic error) =>
        error.Id is "CS0103" or "CS0117" or "CS0246" or "CS0426" or "CS1061"
            ? lost.GetValueOrDefault(error.Location.SourceTree!.GetText().ToString(error.Location.SourceSpan))
            : null;

    static string? UnknownName(Diagnostic error) => error.Id is "CS0103" or "CS0234" or "CS0246"
        ? error.Location.SourceTree!.GetText().ToString(error.Location.SourceSpan)
        : null;

    /// <summary>Roslyn's message, without its guesses about using directives.</summary>
    static string Reason(Diagnostic error) => WhyLost(error) is { } cause
        ? $"it needs {error.Location.SourceTree!.GetText().ToString(error.Location.SourceSpan)}, which was left out because {cause}"
        : UnknownName(error) is { } name ? $"{name} is unknown"
        : $"{error.GetMessage().Split(" and no accessible extension")[0]} ({error.Id})";

    static string Place(Diagnostic error)
    {
        if (!error.Location.IsInSource) return "the compiler reports";
        FileLinePositionSpan at = error.Location.GetLineSpan();
        return $"{Path.GetFileName(at.Path)}:{at.StartLinePosition.Line + 1}";
    }

    /// <summary>
    /// A cut that overlaps an earlier one waits for the next round. A patch tells of itself, and a member
    /// of another file matters only through what the first file then loses.
    /// </summary>
    static SyntaxTree Blank(SyntaxTree tree, IEnumerable<Cut> cuts, bool isMain)
    {
        var done = new List<Cut>();
        foreach (Cut cut in cuts)
        {
            if (done.Exists(earlier => earlier.Span.IntersectsWith(cut.Span))) continue;
            done.Add(cut);
            if (cut.IsPatch || !(isMain || cut.WouldRun)) continue;
            CompileNotices.Add(Notice(cut.Error, cut.What),
                cut.WouldRun ? Concern.Failure : cut.Member != null ? Concern.LeftOut : Concern.Aside,
                dropsCode: cut.Member != null);
        }

        SyntaxTree result = Blanking.Apply(tree, done.Select(cut => (cut.Span, cut.Replacement)));
        if (result.GetText().ContentEquals(tree.GetText())) throw new UserError(Describe(done[0].Error));
        foreach (Cut cut in done.Where(cut => !cut.Span.IsEmpty))
        {
            SyntaxNode gone = tree.GetRoot().FindNode(cut.Span);
            string cause = WhyLost(cut.Error) ?? Reason(cut.Error);
            foreach (SyntaxNode declaration in gone is MemberDeclarationSyntax ? [gone] : gone.DescendantNodes())
            {
                foreach (string name in Declarations.NamesOf(declaration)) lost.TryAdd(name, cause);
            }
        }
        return result;
    }
}
