// The smallest piece of source whose removal silences one compiler error.
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Host;

/// <summary>Member is the declaration that is lost or changed; null if behaviour is not.</summary>
internal sealed record Cut(Diagnostic Error, TextSpan Span, string What, SyntaxNode? Member)
{
    /// <summary>What is put in its place.</summary>
    public string Replacement { get; init; } = "";

    /// <summary>Whether the replacement tells the user itself, when the run comes to it.</summary>
    public bool IsPatch { get; init; }

    public SyntaxTree Tree => Error.Location.SourceTree!;

    /// <summary>Whether it takes code from a method that the engine calls, or may call.</summary>
    public bool WouldRun => Member is MethodDeclarationSyntax method
        && (MustStay(method) || CallGraph.IsMessage(method.Identifier.Text));

    /// <summary>Null if no removal would help.</summary>
    public static Cut? For(Diagnostic error, bool isInMainFile, bool mayMoveText)
    {
        if (error.Location.SourceTree?.GetRoot() is not { } root) return null;
        SyntaxNode node = root.FindNode(error.Location.SourceSpan);

        if (node.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { } directive)
        {
            return new(error, directive.Span, $"`{directive}`", null);
        }
        if (node.FirstAncestorOrSelf<AttributeSyntax>() is { Parent: AttributeListSyntax list } tag)
        {
            return new(error, ItemSpan(list, list.Attributes, tag), $"[{tag.Name}]", null);
        }
        if (node.FirstAncestorOrSelf<BaseTypeSyntax>() is { Parent: BaseListSyntax bases } type
            && (bases.Types[0] != type || type.GetLastToken().Text is ['I', >= 'A' and <= 'Z', ..]))
        {
            return new(error, ItemSpan(bases, bases.Types, type), $"the interface {type}", null);
        }

        if (Needs.MemberAround(node) is not { } member) return null;

        var whole = new Cut(error, member.Span, NameOf(member), member);
        string part = member is MethodDeclarationSyntax { Identifier.Text: var name } ? $"a statement of {name}" : $"a part of {whole.What}";
        if (mayMoveText && (Patch.IsFor(member, isInMainFile) || (!isInMainFile && whole.WouldRun))
            && Patch.For(error, node, Reasons.ForLeavingOut(part, error)) is var (span, replacement))
        {
            return whole with { Span = span, Replacement = replacement, IsPatch = true };
        }
        if (member is MethodDeclarationSyntax method && MustStay(method)
            && node.FirstAncestorOrSelf<StatementSyntax>(s => s.Parent is BlockSyntax) is { } line)
        {
            return new(error, line.Span, $"a statement of {method.Identifier.Text}", member)
            {
                Replacement = mayMoveText ? Patch.ForAwaitIn(line) ?? "" : "",
            };
        }
        return whole;
    }

    /// <summary>
    /// Start usually sets up what the coroutine uses, and a class cannot lose the override of an
    /// abstract method. So these lose only their broken statements.
    /// </summary>
    static bool MustStay(MethodDeclarationSyntax method) =>
        method.ReturnType.ToString() == "void"
        && (CallGraph.IsMessage(method.Identifier.Text)
            || method.Modifiers.Any(modifier => modifier.Text == "override"));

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
        BaseFieldDeclarationSyntax field => "the field "
            + string.Join(", ", field.Declaration.Variables.Select(v => v.Identifier.Text)),
        _ => "a member",
    };
}
