// What is compiled for a script: the files that were named, and what they need of their project.

namespace Host;

internal static class ProjectSources
{
    /// <summary>Whether a project was searched, so that an unknown name is in none of its files.</summary>
    public static bool WasSearched { get; private set; }

    /// <summary>The full name of the class that runs in place of the script's, or else empty.</summary>
    public static string Subclass { get; private set; } = "";

    public static List<string> Named { get; private set; } = [];

    /// <summary>The named files come first. The reply says which others were taken.</summary>
    public static List<SyntaxTree> For(Request request)
    {
        Request player = request.Object("project").Object("player");
        SourceFile.Options = new CSharpParseOptions(preprocessorSymbols: Symbols.For(player));
        if (player.OptionalText("unread") is { } why)
        {
            CompileNotices.Add($"the project's own symbols for #if are not defined, because {why}", Concern.Assumption);
        }

        List<SyntaxTree> named = request.Texts("sources").ConvertAll(SourceFile.Parse);
        Named = named.ConvertAll(tree => tree.FilePath);
        WasSearched = request.Has("project");
        if (!WasSearched) return named;

        var index = new ProjectIndex(request.Object("project"), named);
        var gatherer = new Gatherer(index, named, makesUpValues: request.Text("command") == "lower");
        Subclass = gatherer.Subclass?.FullName ?? "";
        new Node { ["taken"] = gatherer.Taken.ConvertAll(tree => tree.FilePath) }.Send();

        List<SyntaxTree> taken = gatherer.Taken.ConvertAll(tree =>
            Edits.Apply(tree, gatherer.SurplusIn(tree).Select(surplus => (surplus.Span, ""))));
        taken.ForEach(SourceFile.CheckEncoding);
        return [.. named, .. taken, EmptyNamespaces([.. named, .. taken], index)];
    }

    public static IEnumerable<UsingDirectiveSyntax> UsingsIn(SyntaxTree tree) => tree.GetRoot()
        .DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax).OfType<UsingDirectiveSyntax>();

    /// <summary>A `using` of one of the project's namespaces is no error, even if nothing in that is needed.</summary>
    static SyntaxTree EmptyNamespaces(List<SyntaxTree> trees, ProjectIndex index)
    {
        IEnumerable<string> declarations =
            from imported in trees.SelectMany(UsingsIn).Select(directive => directive.Name?.ToString()).Distinct()
            from known in index.Namespaces
            where $".{known}.".Contains($".{imported}.", StringComparison.Ordinal)
            where known.Split('.').All(SyntaxFacts.IsValidIdentifier)
            select $"namespace {known} {{ }}";
        return SourceFile.Generated(string.Concat(declarations.Distinct()));
    }
}
