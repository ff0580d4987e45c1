// The declaration of a type that is inside no other, and what its syntax alone tells about it.

namespace Host;

/// <summary>The index is that of its project, if it was found in one.</summary>
internal sealed class OuterType(MemberDeclarationSyntax syntax, ProjectIndex? index)
{
    public MemberDeclarationSyntax Syntax => syntax;
    public string Name { get; } = Declarations.NamesOf(syntax).First();
    public string Namespace { get; } = NamespaceAt(syntax);
    public int Arity => (syntax as TypeDeclarationSyntax)?.Arity ?? (syntax as DelegateDeclarationSyntax)?.Arity ?? 0;

    /// <summary>As reflection has it: "Game.Pool`1".</summary>
    public string FullName => Joined(Namespace, Arity == 0 ? Name : $"{Name}`{Arity}");

    public bool IsPartial => syntax.Modifiers.Any(SyntaxKind.PartialKeyword);
    public bool IsAbstract => syntax.Modifiers.Any(SyntaxKind.AbstractKeyword);
    public bool IsConcrete => !IsAbstract && syntax is TypeDeclarationSyntax and not InterfaceDeclarationSyntax;
    public bool CanBeMade => IsConcrete && syntax is ClassDeclarationSyntax && Arity == 0;

    public IEnumerable<SimpleNameSyntax> BaseNames => Declarations.BaseNamesOf(syntax);

    public static List<OuterType> AllIn(SyntaxTree tree, ProjectIndex? index = null) =>
    [
        .. tree.GetRoot().DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax)
            .Where(node => node is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax)
            .Select(node => new OuterType((MemberDeclarationSyntax)node, index)),
    ];

    public bool HasExtension(string name) => syntax.ChildNodes().OfType<MethodDeclarationSyntax>().Any(method =>
        method.Identifier.ValueText == name
        && method.ParameterList.Parameters is [var first, ..] && first.Modifiers.Any(SyntaxKind.ThisKeyword));

    /// <summary>After a dot, a name means this type only if its namespace stands before the dot.</summary>
    public bool IsVisibleAt(SimpleNameSyntax name) => name.Parent switch
    {
        QualifiedNameSyntax dotted when dotted.Right == name => EndsWithName(dotted.Left),
        MemberAccessExpressionSyntax dotted when dotted.Name == name => EndsWithName(dotted.Expression),
        _ => IsImportedAt(name),
    };

    /// <summary>Whether the node is inside this type's namespace, or under a `using` of it.</summary>
    public bool IsImportedAt(SyntaxNode node) => Namespace == ""
        || $"{NamespaceAt(node)}.".StartsWith($"{Namespace}.", StringComparison.Ordinal)
        || node.Ancestors().Where(scope => scope is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax)
            .SelectMany(scope => scope.ChildNodes().OfType<UsingDirectiveSyntax>()).Concat(index?.GlobalUsingsFor(node.SyntaxTree) ?? [])
            .Any(directive => directive.Name is { } imported && EndsWithName(imported));

    bool EndsWithName(ExpressionSyntax qualifier) => Namespace != ""
        && $".{Namespace}".EndsWith($".{qualifier.ToString().Replace("global::", "")}", StringComparison.Ordinal);

    static string NamespaceAt(SyntaxNode node) => node.Ancestors().OfType<BaseNamespaceDeclarationSyntax>()
        .Aggregate("", (inner, outer) => Joined(outer.Name.ToString(), inner));

    static string Joined(string outer, string inner) => $"{outer}.{inner}".Trim('.');
}
