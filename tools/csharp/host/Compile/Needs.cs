// What a coroutine needs: its own declaration, everything that it names, everything that those
// name, and so on. A class counts only for its header; each member is needed or not by itself.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Host;

internal static class Needs
{
    static readonly System.Runtime.CompilerServices.ConditionalWeakTable<SyntaxTree, HashSet<string>> stringsByTree = new();

    public static IEnumerable<MethodDeclarationSyntax> CoroutinesIn(SyntaxTree tree) =>
        MethodsIn(tree).Where(method => IsCoroutine(method) && !Patch.IsStub(method));

    public static bool IsCoroutine(MethodDeclarationSyntax method) => method.Identifier.Text != "GetEnumerator"
        && method.ReturnType.GetLastToken().Text == "IEnumerator";

    /// <summary>Whether it is a coroutine of the first file.</summary>
    public static bool IsOwnCoroutine(SyntaxNode member, Compilation compilation) =>
        member is MethodDeclarationSyntax method && IsCoroutine(method) && member.SyntaxTree == compilation.SyntaxTrees.First();

    /// <summary>Whether the engine may call it: as a message, for an attribute, or because some code has its name as text.</summary>
    public static bool IsCalledByName(MethodDeclarationSyntax method, Compilation compilation)
    {
        string name = method.Identifier.ValueText;
        return CallGraph.IsMessage(name) || CallGraph.IsShutdown(name)
            || method.AttributeLists.ToString().Contains("RuntimeInitializeOnLoadMethod")
            || compilation.SyntaxTrees.Any(tree => StringsIn(tree).Contains(name));
    }

    static HashSet<string> StringsIn(SyntaxTree tree) => stringsByTree.GetValue(tree, _ =>
        [.. tree.GetRoot().DescendantTokens().Where(token => token.IsKind(SyntaxKind.StringLiteralToken)).Select(token => token.ValueText)]);

    public static HashSet<SyntaxNode> Of(MethodDeclarationSyntax coroutine, Compilation compilation)
    {
        var needed = new HashSet<SyntaxNode>();
        var pending = new Stack<SyntaxNode>([coroutine]);
        while (pending.TryPop(out SyntaxNode? member))
        {
            if (!needed.Add(member)) continue;
            if (member.Parent is TypeDeclarationSyntax owner) pending.Push(owner);
            // Outside a project the user can still pass a missing file, and is asked to. In one, a
            // member that the coroutine names may run up to its gap.
            if (ProjectSources.WasSearched && member is not TypeDeclarationSyntax && !IsOwnCoroutine(member, compilation)) continue;
            foreach (SyntaxNode named in NamedBy(member, compilation)) pending.Push(named);
        }
        return needed;
    }

    /// <summary>The innermost field, method, property or type that holds a node.</summary>
    public static MemberDeclarationSyntax? MemberAround(SyntaxNode node) =>
        node.FirstAncestorOrSelf<MemberDeclarationSyntax>(member =>
            member is not (BaseNamespaceDeclarationSyntax or EnumMemberDeclarationSyntax));

    static IEnumerable<SyntaxNode> NamedBy(SyntaxNode member, Compilation compilation)
    {
        SemanticModel model = compilation.GetSemanticModel(member.SyntaxTree);
        SyntaxNode? text = member is TypeDeclarationSyntax type ? type.BaseList : member;
        foreach (SyntaxNode node in text?.DescendantNodes() ?? [])
        {
            if (node is not ExpressionSyntax) continue;
            SymbolInfo info = model.GetSymbolInfo(node);
            ISymbol[] symbols = info.Symbol != null ? [info.Symbol] : [.. info.CandidateSymbols];
            foreach (ISymbol symbol in symbols)
            {
                foreach (SyntaxNode found in Declarations(symbol, compilation)) yield return found;
            }

            if (NameCalledBy(node) is not { } name) continue;
            foreach (SyntaxNode method in MethodsNamed(name, compilation)) yield return method;
        }
    }

    /// <summary>
    /// A call of a virtual method may land in any override, so it needs them all.
    /// </summary>
    static IEnumerable<SyntaxNode> Declarations(ISymbol symbol, Compilation compilation)
    {
        if (symbol is INamespaceSymbol) return [];
        if (symbol is IMethodSymbol && (symbol.IsVirtual || symbol.IsAbstract || symbol.IsOverride)
            && !symbol.DeclaringSyntaxReferences.IsEmpty)
        {
            return MethodsNamed(symbol.Name, compilation);
        }
        return symbol.DeclaringSyntaxReferences
            .Select(reference => MemberAround(reference.GetSyntax())).OfType<SyntaxNode>();
    }

    /// <summary>The "Name" of StartCoroutine("Name"), Invoke("Name", 1f) and the like.</summary>
    public static string? NameCalledBy(SyntaxNode node) =>
        node is InvocationExpressionSyntax { ArgumentList.Arguments: [var first, ..] } call
            && CallGraph.CallsByName(call.Expression.GetLastToken().Text)
            && first.Expression.IsKind(SyntaxKind.StringLiteralExpression)
            ? first.Expression.GetFirstToken().ValueText
            : null;

    static IEnumerable<SyntaxNode> MethodsNamed(string name, Compilation compilation) =>
        compilation.SyntaxTrees.SelectMany(MethodsIn).Where(m => m.Identifier.Text == name);

    static IEnumerable<MethodDeclarationSyntax> MethodsIn(SyntaxTree tree) =>
        tree.GetRoot().DescendantNodes().OfType<MethodDeclarationSyntax>();
}
