// A script's coroutine may call a long method, of which one line needs a missing package. To
// leave out that method would take the coroutine with it. So in a project, only the broken line is
// replaced, by a call that tells the user if the run ever comes to it:
//
//   Analytics.Send(score);            { Hooks.Skip("…"); }
//   return Ads.IsReady();             { Hooks.Skip("…"); return default; }
//   int coins = Shop.Balance();       int coins = Hooks.Skip("…") ? default : default;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Host;

internal static class Patch
{
    const string NotAllPathsReturn = "CS0161";

    /// <summary>
    /// Without a project, the user can still pass the missing file, and is asked to. And the script's
    /// own coroutines are what is to be shown, so they run whole or not at all.
    /// </summary>
    public static bool IsFor(SyntaxNode member, bool isInMainFile) => ProjectSources.WasSearched
        && member is not TypeDeclarationSyntax
        && !(isInMainFile && member is MethodDeclarationSyntax method && Needs.IsCoroutine(method));

    /// <summary>
    /// `node` has the error, and `notice` words what was left out. Null if the error is in a member's
    /// heading, or in an earlier patch: then the whole member must go.
    /// </summary>
    public static (TextSpan Span, string Replacement)? For(Diagnostic error, SyntaxNode node, string notice)
    {
        if (error.Id == NotAllPathsReturn && node.ChildNodes().OfType<BlockSyntax>().FirstOrDefault() is { } body)
        {
            return (new(body.CloseBraceToken.SpanStart, 0), "return default;");
        }

        string skip = HookCalls.Skip(notice);
        (SyntaxNode? code, string replacement) = node.AncestorsAndSelf().Select(around => around switch
        {
            EqualsValueClauseSyntax { Parent.Parent: VariableDeclarationSyntax { Type.IsVar: false } or TypeDeclarationSyntax } value =>
                (value.Value, $"{skip} ? default : default"),
            ArrowExpressionClauseSyntax arrow => (arrow.Expression, HasValue(arrow.Parent) ? $"{skip} ? default : default" : skip),
            StatementSyntax statement and not BlockSyntax => (statement, InPlaceOf(statement, skip)),
            _ => ((SyntaxNode?)null, ""),
        }).FirstOrDefault(found => found.Item1 != null);
        return code == null || code.AncestorsAndSelf().Any(IsPatch) ? null : (code.Span, replacement);
    }

    /// <summary>Null unless the statement has an await of its own, and not one in a lambda.</summary>
    public static string? ForAwaitIn(StatementSyntax statement) =>
        OwnNodes<AwaitExpressionSyntax>(statement).FirstOrDefault() is { } await ? HookCalls.Await(await) : null;

    /// <summary>A loop around a yield still has to wait, or it would never end.</summary>
    static string InPlaceOf(StatementSyntax statement, string skip) => "{ " + skip + "; " + ForAwaitIn(statement)
        + (statement is ReturnStatementSyntax result ? result.Expression == null ? "return;" : "return default;"
            : OwnNodes<YieldStatementSyntax>(statement).Any() ? "yield return default;"
            : "") + "}";

    static IEnumerable<T> OwnNodes<T>(StatementSyntax statement) => statement
        .DescendantNodesAndSelf(node => node is not (AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax)).OfType<T>();

    static bool IsPatch(SyntaxNode code) =>
        code is BlockSyntax { Statements.Count: <= 3, Parent: StatementSyntax or SwitchSectionSyntax or ElseClauseSyntax } or ExpressionSyntax
        && HookCalls.IsSkipIn(code);

    static bool HasValue(SyntaxNode? function) => function switch
    {
        MethodDeclarationSyntax method => method.ReturnType.ToString() != "void",
        LocalFunctionStatementSyntax local => local.ReturnType.ToString() != "void",
        AccessorDeclarationSyntax accessor => accessor.Keyword.Text == "get",
        _ => function is not (ConstructorDeclarationSyntax or DestructorDeclarationSyntax),
    };
}
