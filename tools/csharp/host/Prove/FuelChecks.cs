// Writes a call of Fuel.Spend wherever code can repeat: in each function, in each loop, and before
// each goto. No variable is added, so Roslyn's classes keep their fields.
//
//   while (n != 1) n /= 2;        while (n != 1) { Spend(); n /= 2; }
//   int F(int n) => F(n - 1);     int F(int n) { Spend(); return F(n - 1); }
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;
using StandIn;

namespace Host;

internal static class FuelChecks
{
    const string Spend = $"global::StandIn.Fuel.{nameof(Fuel.Spend)}();";

    public static CSharpCompilation Insert(CSharpCompilation compilation) => Edits.ApplyToAll(compilation, node => node switch
    {
        BlockSyntax block when Shapes.IsLoop(block.Parent)
            || block.Parent is BaseMethodDeclarationSyntax or AccessorDeclarationSyntax or LocalFunctionStatementSyntax =>
            [(new(block.OpenBraceToken.Span.End, 0), Spend)],
        StatementSyntax when node is GotoStatementSyntax || Shapes.IsLoop(node.Parent) => Edits.Around(node, "{" + Spend, "}"),
        MethodDeclarationSyntax { ExpressionBody: { } arrow } method => AsBlock(arrow, method.ReturnType, method.Modifiers),
        LocalFunctionStatementSyntax { ExpressionBody: { } arrow } local => AsBlock(arrow, local.ReturnType, local.Modifiers),
        _ => [],
    });

    static (TextSpan, string)[] AsBlock(ArrowExpressionClauseSyntax arrow, TypeSyntax result, SyntaxTokenList modifiers) =>
        modifiers.Any(SyntaxKind.AsyncKeyword) || arrow.Expression is ThrowExpressionSyntax ? [] :
        [
            (arrow.ArrowToken.Span, "{" + Spend + (result.GetLastToken().IsKind(SyntaxKind.VoidKeyword) ? "" : "return")),
            (new(arrow.Parent!.Span.End, 0), "}"),
        ];
}
