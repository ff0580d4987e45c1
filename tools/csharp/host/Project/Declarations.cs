// The names in a declaration, whichever kind it is.

namespace Host;

internal static class Declarations
{
    /// <summary>None for a constructor, an operator or an indexer, which are used without a name.</summary>
    public static IEnumerable<string> NamesOf(SyntaxNode declaration) => declaration switch
    {
        BaseTypeDeclarationSyntax type => [type.Identifier.ValueText],
        DelegateDeclarationSyntax type => [type.Identifier.ValueText],
        MethodDeclarationSyntax method => [method.Identifier.ValueText],
        PropertyDeclarationSyntax property => [property.Identifier.ValueText],
        EventDeclarationSyntax accessors => [accessors.Identifier.ValueText],
        BaseFieldDeclarationSyntax field => field.Declaration.Variables.SelectMany(NamesOf),
        VariableDeclaratorSyntax variable => [variable.Identifier.ValueText],
        SingleVariableDesignationSyntax variable => [variable.Identifier.ValueText],
        ForEachStatementSyntax loop => [loop.Identifier.ValueText],
        ParameterSyntax parameter => [parameter.Identifier.ValueText],
        _ => [],
    };

    /// <summary>Of a type's base class and interfaces, each without its namespace.</summary>
    public static IEnumerable<SimpleNameSyntax> BaseNamesOf(SyntaxNode declaration) =>
        (declaration as TypeDeclarationSyntax)?.BaseList?.Types
            .Select(one => one.Type is QualifiedNameSyntax dotted ? dotted.Right : one.Type).OfType<SimpleNameSyntax>() ?? [];
}
