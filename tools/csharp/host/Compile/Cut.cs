// The smallest piece of source whose removal silences one compiler error. No cut may change what
// the script does without a word: code that could still have run is replaced by a Patch.
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Host;

/// <summary>Member is the declaration that is lost or changed; null if behaviour is not.</summary>
internal sealed record Cut(Diagnostic Error, SyntaxTree Tree, TextSpan Span, string What, SyntaxNode? Member)
{
    /// <summary>What is put in its place.</summary>
    public string Replacement { get; init; } = "";

    /// <summary>Whether the member stays, and tells the user itself if the run comes to the gap.</summary>
    public bool IsPatch { get; init; }

    /// <summary>Whether its error may be due to another, so that it is made only once no other cut is left.</summary>
    public bool IsLastResort { get; init; }

    /// <summary>Null if no removal would help. Without `mayInsert`, the cut has no replacement.</summary>
    public static Cut? For(Diagnostic error, CSharpCompilation compilation, bool mayInsert)
    {
        if (error.Location.SourceTree is not { } tree) return null;
        SyntaxNode node = tree.GetRoot().FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);
        SemanticModel model = compilation.GetSemanticModel(tree);

        if (node.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { } directive)
        {
            return new(error, tree, directive.Span, $"`{directive}`", null) { Replacement = mayInsert ? AliasFor(directive, model) : "" };
        }
        if (node.FirstAncestorOrSelf<AttributeSyntax>() is { Parent: AttributeListSyntax list } tag && !DecidesWhatRuns(tag, model))
        {
            return new(error, tree, ItemSpan(list, list.Attributes, tag), $"[{tag.Name}]", null);
        }
        if (Needs.MemberAround(node) is not { } member) return null;

        if (node.FirstAncestorOrSelf<BaseTypeSyntax>() is { Parent: BaseListSyntax bases } type
            && (bases.Types[0] != type || type.GetLastToken().Text is ['I', >= 'A' and <= 'Z', ..]))
        {
            // Without an interface that other code can name, `is` would give another answer.
            return mayInsert && error.Id is ("CS0535" or "CS0737" or "CS0738")
                ? Whole(error, member, model, mayInsert) with { IsLastResort = true }
                : new(error, tree, ItemSpan(bases, bases.Types, type), $"the interface {type}", null);
        }

        Cut whole = Whole(error, member, model, mayInsert);
        string part = member is MethodDeclarationSyntax { Identifier.Text: var name } ? $"a statement of {name}" : $"a part of {whole.What}";
        if (!mayInsert) return IsMessageOrOverride(member) && StatementAround(node) is { } line ? whole with { Span = line.Span } : whole;

        // The script's own coroutines are what is to be shown, so they run whole or not at all.
        return !Needs.IsOwnCoroutine(member, compilation) && new Patch(Reasons.ForLeavingOut(part, error)).Around(node) is var (span, replacement)
            ? whole with { Span = span, Replacement = replacement, IsPatch = true }
            : whole;
    }

    /// <summary>Code that names the member then fails to compile, and is cut in its turn.</summary>
    public static Cut Whole(Diagnostic error, MemberDeclarationSyntax member, SemanticModel model, bool mayInsert)
    {
        string what = NameOf(member);
        var patch = new Patch(Reasons.ForLeavingOut(what, error));
        return new(error, member.SyntaxTree, member.Span, what, member)
        {
            Replacement = !mayInsert ? "" : member switch
            {
                MethodDeclarationSyntax method when Patch.IsStub(method) => "",
                MethodDeclarationSyntax method when Needs.IsCoroutine(method) => patch.StubFor(method, "global::System.Collections.IEnumerator"),
                MethodDeclarationSyntax method when Needs.IsCalledByName(method, model.Compilation) => patch.StubFor(method, "void"),
                FieldDeclarationSyntax or PropertyDeclarationSyntax when InitializerRunsOwnCode(member, model) =>
                    patch.Initializer(member.Modifiers.Any(SyntaxKind.StaticKeyword), member.SpanStart),
                _ => "",
            },
        };
    }

    /// <summary>Any other initializer can change only the field, and the package that is missing.</summary>
    static bool InitializerRunsOwnCode(MemberDeclarationSyntax member, SemanticModel model) => member
        .DescendantNodes(node => node is not (AccessorListSyntax or AttributeListSyntax)).OfType<EqualsValueClauseSyntax>()
        .SelectMany(initializer => initializer.DescendantNodes(node => node is not AnonymousFunctionExpressionSyntax))
        .Any(node => node is AssignmentExpressionSyntax { Parent: not InitializerExpressionSyntax }
            || node.Kind() is SyntaxKind.PreIncrementExpression or SyntaxKind.PostIncrementExpression
                or SyntaxKind.PreDecrementExpression or SyntaxKind.PostDecrementExpression
            || (node is InvocationExpressionSyntax or BaseObjectCreationExpressionSyntax && CallsOwnCode(model.GetSymbolInfo(node))));

    static bool CallsOwnCode(SymbolInfo call) =>
        call.CandidateSymbols.Prepend(call.Symbol).Any(method => method is { DeclaringSyntaxReferences.IsEmpty: false });

    /// <summary>Without `using Random = Noise.Random;`, that name would come to mean Unity's class.</summary>
    static string AliasFor(UsingDirectiveSyntax directive, SemanticModel model)
    {
        if (directive.Alias?.Name.Identifier.Text is not { } name || directive.Name?.GetLastToken().Text == nameof(StandIn.MissingPackage)) return "";
        bool IsIn(INamespaceSymbol space) => !space.GetTypeMembers(name).IsEmpty || space.GetNamespaceMembers().Any(IsIn);
        return IsIn(model.Compilation.GlobalNamespace) ? $"using {name} = global::StandIn.{nameof(StandIn.MissingPackage)};" : "";
    }

    static bool DecidesWhatRuns(AttributeSyntax tag, SemanticModel model) => model.GetTypeInfo(tag).Type is
    {
        TypeKind: not TypeKind.Error,
        Name: "DefaultExecutionOrder" or "ConditionalAttribute" or "FormerlySerializedAsAttribute",
    };

    /// <summary>Start usually sets up what an iterator uses, and a class cannot lose the override of an abstract method.</summary>
    static bool IsMessageOrOverride(MemberDeclarationSyntax member) =>
        member is MethodDeclarationSyntax method && method.ReturnType.ToString() == "void"
        && (CallGraph.IsMessage(method.Identifier.Text) || method.Modifiers.Any(SyntaxKind.OverrideKeyword));

    static StatementSyntax? StatementAround(SyntaxNode node) =>
        node.FirstAncestorOrSelf<StatementSyntax>(statement => statement.Parent is BlockSyntax);

    /// <summary>
    /// An item with one of its commas, or the whole list if it has no other item.
    /// </summary>
    static TextSpan ItemSpan<T>(SyntaxNode list, SeparatedSyntaxList<T> items, T item)
        where T : SyntaxNode
    {
        if (items.Count == 1) return list.Span;
        int index = items.IndexOf(item);
        return index == 0
            ? TextSpan.FromBounds(item.SpanStart, items[1].SpanStart)
            : TextSpan.FromBounds(items[index - 1].Span.End, item.Span.End);
    }

    static string NameOf(MemberDeclarationSyntax member) => member switch
    {
        MethodDeclarationSyntax method => $"the method {method.Identifier.Text}",
        PropertyDeclarationSyntax property => $"the property {property.Identifier.Text}",
        BaseTypeDeclarationSyntax type => $"the type {type.Identifier.Text}",
        ConstructorDeclarationSyntax constructor => $"a constructor of {constructor.Identifier.Text}",
        BaseFieldDeclarationSyntax field => "the field "
            + string.Join(", ", field.Declaration.Variables.Select(v => v.Identifier.Text)),
        _ => "a member",
    };
}
