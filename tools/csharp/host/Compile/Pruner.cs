// Most scripts name other classes of their project, but seldom in the coroutine. So whatever fails
// to compile is blanked out, and then whatever fails for lack of that, until the rest compiles or
// the coroutine itself is hit. Blanking keeps every line and offset where it was.
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Host;

internal static class Pruner
{
    /// <summary>The code that has been blanked out of the first file, and why.</summary>
    static readonly List<(TextSpan Span, string Why)> blanked = [];

    /// <summary>The coroutine's name may be absent; then any that compiles will do.</summary>
    public static CSharpCompilation Prune(CSharpCompilation compilation, string? coroutine)
    {
        ReportErrors(compilation);
        int declared = Needs.CoroutinesIn(compilation.SyntaxTrees[0]).Count();
        compilation = Blanked(compilation, (current, cuts) => RequireCoroutine(current, coroutine, cuts));

        string[] left = [.. Needs.CoroutinesIn(compilation.SyntaxTrees[0]).Select(NameOf)];
        if (coroutine == null && left.Length < declared)
        {
            CompileNotices.Add($"of its {declared} coroutines, only {string.Join(", ", left)} "
                + "can run: the rest did not compile");
        }
        return compilation;
    }

    /// <summary>Each round's cuts are shown to `inspect` before they are made.</summary>
    public static CSharpCompilation Blanked(
        CSharpCompilation compilation, System.Action<CSharpCompilation, List<Cut>>? inspect = null)
    {
        while (Errors(compilation.GetDiagnostics()) is [_, ..] errors)
        {
            List<Cut> cuts = errors.ConvertAll(error => Cut.For(error)
                ?? throw new UserError($"{Place(error)}: {error.GetMessage()} ({error.Id})"));
            inspect?.Invoke(compilation, cuts);
            blanked.AddRange(from cut in cuts
                             where cut.Member != null && cut.Tree == compilation.SyntaxTrees[0]
                             select (cut.Span, Describe(cut.Error)));
            foreach (IGrouping<SyntaxTree, Cut> inTree in cuts.GroupBy(cut => cut.Tree))
            {
                compilation = compilation.ReplaceSyntaxTree(inTree.Key, Blank(inTree.Key, inTree));
            }
        }
        return compilation;
    }

    /// <summary>Null if nothing of that part of the first file has been blanked out.</summary>
    public static string? WhyBlanked(TextSpan span) => blanked.Find(cut => cut.Span.OverlapsWith(span)).Why;

    public static string Describe(Diagnostic error) => $"{Place(error)}: {Reason(error)}";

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
    static void RequireCoroutine(CSharpCompilation compilation, string? name, List<Cut> cuts)
    {
        IEnumerable<MethodDeclarationSyntax> candidates = name == null
            ? Needs.CoroutinesIn(compilation.SyntaxTrees[0])
            : compilation.SyntaxTrees.SelectMany(Needs.CoroutinesIn)
                .Where(method => NameOf(method) == name.Split('.')[^1]);

        string? complaint = null;
        foreach (MethodDeclarationSyntax candidate in candidates)
        {
            HashSet<SyntaxNode> needed = Needs.Of(candidate, compilation);
            List<Cut> harmful = cuts.FindAll(cut => needed.Contains(cut.Member!));
            if (harmful.Count == 0) return;

            // An unknown type causes other errors, so it is the one to report.
            Cut cause = harmful.Find(cut => UnknownName(cut.Error) != null) ?? harmful[0];
            complaint ??= Explain(cause.Error, NameOf(candidate));
        }
        if (complaint != null) throw new UserError(complaint);
    }

    static string Explain(Diagnostic error, string coroutine)
    {
        if (UnknownName(error) is { } name)
        {
            return $"{Place(error)}: the coroutine {coroutine} needs {name}, which neither the "
                + "given files nor the Unity stand-in define; more .cs files can be passed";
        }
        bool isUnknownMember = error.Id is "CS0117" or "CS0426" or "CS1061";
        return $"{Place(error)}: the coroutine {coroutine} does not compile: {Reason(error)}"
            + (isUnknownMember ? "; if your project defines it, more .cs files can be passed" : "");
    }

    static string? UnknownName(Diagnostic error) => error.Id is "CS0103" or "CS0234" or "CS0246"
        ? error.Location.SourceTree!.GetText().ToString(error.Location.SourceSpan)
        : null;

    /// <summary>Roslyn's message, without its guesses about using directives.</summary>
    static string Reason(Diagnostic error) => UnknownName(error) is { } name
        ? $"{name} is unknown"
        : $"{error.GetMessage().Split(" and no accessible extension")[0]} ({error.Id})";

    static string Place(Diagnostic error)
    {
        if (!error.Location.IsInSource) return "the compiler reports";
        FileLinePositionSpan at = error.Location.GetLineSpan();
        return $"{Path.GetFileName(at.Path)}:{at.StartLinePosition.Line + 1}";
    }

    /// <summary>A cut that overlaps an earlier one waits for the next round.</summary>
    static SyntaxTree Blank(SyntaxTree tree, IEnumerable<Cut> cuts)
    {
        var text = new StringBuilder(tree.GetText().ToString());
        var done = new List<TextSpan>();
        foreach (Cut cut in cuts)
        {
            if (done.Exists(span => span.IntersectsWith(cut.Span))) continue;
            done.Add(cut.Span);
            CompileNotices.Add($"{Place(cut.Error)}: left out {cut.What}: {Reason(cut.Error)}",
                dropsCode: cut.Member != null, cut.WouldRun);

            // Only tokens go: an #if inside may have its #endif outside.
            foreach (SyntaxToken token in tree.GetRoot().DescendantTokens(cut.Span))
            {
                if (!cut.Span.Contains(token.Span)) continue;
                for (int i = token.SpanStart; i < token.Span.End; i++)
                {
                    if (!char.IsWhiteSpace(text[i])) text[i] = ' ';
                }
            }
        }

        string result = text.ToString();
        if (result == tree.GetText().ToString())
        {
            Diagnostic error = cuts.First().Error;
            throw new UserError($"{Place(error)}: {Reason(error)}");
        }
        return CSharpSyntaxTree.ParseText(
            result, (CSharpParseOptions)tree.Options, tree.FilePath, Encoding.UTF8);
    }
}
