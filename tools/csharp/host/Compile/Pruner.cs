// Most scripts name other classes of their project, but seldom in the coroutine. So whatever fails
// to compile is cut out, and then whatever fails for lack of that, until the rest compiles or the
// coroutine itself is hit. Every line keeps its number.
using System.Collections.Generic;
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

    /// <summary>The coroutine's name may be absent; then any that compiles will do.</summary>
    public static CSharpCompilation Prune(CSharpCompilation compilation, string? coroutine)
    {
        ReportErrors(compilation);
        int declared = Needs.CoroutinesIn(compilation.SyntaxTrees[0]).Count();
        CSharpCompilation original = compilation;
        compilation = Blanked(compilation, keepsOffsets: false, (current, cuts) => CutHarmedCoroutines(current, coroutine, cuts, original));

        string[] left = [.. Needs.CoroutinesIn(compilation.SyntaxTrees[0]).Select(NameOf)];
        if (coroutine == null && left.Length < declared)
        {
            CompileNotices.Add($"of its {declared} coroutines, only {string.Join(", ", left)} "
                + "can run: the rest did not compile", Concern.Start);
        }
        return compilation;
    }

    /// <summary>
    /// Each round's cuts are shown to `inspect`, which may add to them. WhyBlanked works only with
    /// `keepsOffsets`, under which nothing is inserted into the first file.
    /// </summary>
    public static CSharpCompilation Blanked(
        CSharpCompilation compilation, bool keepsOffsets, System.Action<CSharpCompilation, List<Cut>>? inspect = null)
    {
        while (Errors(compilation.GetDiagnostics()) is [_, ..] errors)
        {
            SyntaxTree main = compilation.SyntaxTrees[0];
            List<Cut> cuts = errors.ConvertAll(error => Cut.For(error, compilation,
                    mayInsert: !keepsOffsets || error.Location.SourceTree != main)
                ?? throw new UserError($"{Reasons.Place(error.Location)}: {error.GetMessage()} ({error.Id})"));
            if (cuts.Exists(cut => !cut.IsLastResort)) cuts.RemoveAll(cut => cut.IsLastResort);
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

    public static string Describe(Diagnostic error) => $"{Reasons.Place(error.Location)}: {Reasons.Of(error)}";

    /// <summary>
    /// From these, tracecmp can tell whether a newer compiler would do better. An error of syntax is
    /// the end.
    /// </summary>
    public static List<Diagnostic> ReportErrors(CSharpCompilation compilation)
    {
        List<Diagnostic> syntax = Errors(compilation.GetParseDiagnostics());
        List<Diagnostic> all = syntax.Count > 0 ? syntax : [.. compilation.GetDiagnostics()];
        List<Diagnostic> errors = Errors(all);
        Diagnostics.Send(errors, all);
        return syntax is [var first, ..]
            ? throw new UserError($"{Reasons.Place(first.Location)}: {first.GetMessage()} ({first.Id})")
            : errors;
    }

    static string NameOf(MethodDeclarationSyntax method) => method.Identifier.Text;

    public static List<Diagnostic> Errors(IEnumerable<Diagnostic> diagnostics) =>
    [
        .. diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)
            .OrderBy(error => error.Location.SourceTree?.FilePath)
            .ThenBy(error => error.Location.SourceSpan.Start),
    ];

    /// <summary>Adds a cut for each coroutine that the cuts would harm. Fails if that is all that the user might mean.</summary>
    static void CutHarmedCoroutines(CSharpCompilation compilation, string? name, List<Cut> cuts, CSharpCompilation original)
    {
        IEnumerable<MethodDeclarationSyntax> candidates = name == null
            ? Needs.CoroutinesIn(compilation.SyntaxTrees[0])
            : compilation.SyntaxTrees.SelectMany(Needs.CoroutinesIn)
                .Where(method => NameOf(method) == name.Split('.')[^1]);

        string? complaint = null;
        bool isAnyWhole = false;
        List<Cut> more = [];
        foreach (MethodDeclarationSyntax candidate in candidates)
        {
            HashSet<SyntaxNode> needed = Needs.Of(candidate, compilation);
            List<Cut> harmful = cuts.FindAll(cut => needed.Contains(cut.Member!) && !(cut.IsPatch && ProjectSources.WasSearched));
            isAnyWhole |= harmful.Count == 0;
            if (harmful.Count == 0) continue;

            // An unknown type causes other errors, so it is the one to report.
            Cut cause = harmful.Find(cut => Reasons.UnknownName(cut.Error) != null) ?? harmful[0];
            complaint ??= Reasons.ForRefusing(NameOf(candidate), cause.Error, compilation, original);
            more.Add(Cut.Whole(cause.Error, candidate, compilation.GetSemanticModel(candidate.SyntaxTree), mayInsert: true));
        }
        if (complaint != null && !isAnyWhole) throw new UserError(complaint);
        cuts.AddRange(more);
    }

    /// <summary>
    /// A cut that overlaps an earlier one waits for the next round. A patch speaks for itself if the run
    /// comes to it, and so does all code that needs a member of another file.
    /// </summary>
    static SyntaxTree Blank(SyntaxTree tree, IEnumerable<Cut> cuts, bool isMain)
    {
        var done = new List<Cut>();
        foreach (Cut cut in cuts)
        {
            if (done.Exists(earlier => earlier.Span.IntersectsWith(cut.Span))) continue;
            done.Add(cut);
            if (cut.IsPatch || !isMain) continue;
            CompileNotices.Add(Reasons.ForLeavingOut(cut.What, cut.Error),
                cut.Member != null ? Concern.LeftOut : Concern.Aside,
                dropsCode: cut.Member != null);
        }

        SyntaxTree result = Edits.Apply(tree, done.Select(cut => (cut.Span, cut.Replacement)));
        if (result.GetText().ContentEquals(tree.GetText())) throw new UserError(Describe(done[0].Error));
        foreach (Cut cut in done.Where(cut => !cut.Span.IsEmpty))
        {
            SyntaxNode gone = tree.GetRoot().FindNode(cut.Span);
            foreach (SyntaxNode declaration in gone is MemberDeclarationSyntax ? [gone] : gone.DescendantNodes())
            {
                foreach (string name in Declarations.NamesOf(declaration)) Reasons.NoteCutOut(name, cut.Error);
            }
        }
        return result;
    }
}
