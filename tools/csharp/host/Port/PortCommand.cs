// The host's part in translating a script to C++. Roslyn binds every member of the script's file,
// and whatever those use of its project. tools/port decides which of them a port needs.

namespace Host;

internal static class PortCommand
{
    public static void Run(Request request)
    {
        CSharpCompilation compilation = CompileCommand.Parse(request);
        SyntaxTree file = compilation.SyntaxTrees[0];
        Nesting.Check(file);
        var tables = new PortTables(compilation, Pruner.ReportErrors(compilation));
        foreach (ITypeSymbol? type in TypeFacts.First(compilation).Prepend(null)) tables.TypeId(type);
        SemanticModel model = compilation.GetSemanticModel(file);
        foreach (TypeDeclarationSyntax declaration in file.GetRoot().DescendantNodes().OfType<TypeDeclarationSyntax>())
        {
            tables.AddWhole(model.GetDeclaredSymbol(declaration)!);
        }

        // These run whichever class they are in.
        IEnumerable<IMethodSymbol> marked =
            from tree in compilation.SyntaxTrees
            from method in tree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>()
            where method.AttributeLists.Count > 0 && method.Modifiers.Any(SyntaxKind.StaticKeyword)
            select compilation.GetSemanticModel(tree).GetDeclaredSymbol(method)!;
        foreach (IMethodSymbol method in marked.Where(method => ImpliedBehaviour.HookOf(method) != null)) tables.MemberId(method);

        // The script's class may be abstract, and run as a subclass from another file.
        if (compilation.GetTypeByMetadataName(ProjectSources.Subclass) is { } subclass) tables.AddWhole(subclass);
        tables.ToNode().Send();
    }
}
