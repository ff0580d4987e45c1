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

        if (node.AncestorsAndSelf().Any(IsPatch)) return null;
        return node.AncestorsAndSelf().Select(around => Within(around, HookCalls.Skip(notice)))
            .FirstOrDefault(patch => patch != null);
    }

    /// <summary>Null unless the statement has an await of its own, and not one in a lambda.</summary>
    public static string? ForAwaitIn(StatementSyntax statement) =>
        OwnNodes<AwaitExpressionSyntax>(statement).FirstOrDefault() is { } await ? HookCalls.Await(await) : null;

    /// <summary>Null unless the code is a statement, a body after `=>`, or the first value of a typed variable.</summary>
    static (TextSpan Span, string Replacement)? Within(SyntaxNode code, string skip)
    {
        string skipWithValue = $"{skip} ? default : default";
        return code switch
        {
            EqualsValueClauseSyntax first when IsTyped(first.Parent) => (first.Value.Span, skipWithValue),
            ArrowExpressionClauseSyntax body => (body.Expression.Span, HasValue(body.Parent) ? skipWithValue : skip),
            StatementSyntax statement and not BlockSyntax =>
                (statement.Span, $"{{ {skip}; {ForAwaitIn(statement)}{FlowOf(statement)} }}"),
            _ => null,
        };
    }

    /// <summary>What must stay of a statement, so that its method still compiles and its loop still ends.</summary>
    static string FlowOf(StatementSyntax statement)
    {
        if (statement is ReturnStatementSyntax result) return result.Expression == null ? "return;" : "return default;";
        List<YieldStatementSyntax> yields = [.. OwnNodes<YieldStatementSyntax>(statement)];
        string wait = yields.Exists(one => one.Expression != null) ? "yield return default;"
            : yields.Count > 0 ? "if (false) yield break;"
            : "";
        return wait + (IsWayOutOfEndlessLoop(statement) ? "break;" : "");
    }

    static bool IsWayOutOfEndlessLoop(StatementSyntax statement) =>
        statement is IfStatementSyntax
        && statement.Ancestors().FirstOrDefault(outer => outer is not (BlockSyntax or IfStatementSyntax or ElseClauseSyntax))
            is WhileStatementSyntax { Condition: LiteralExpressionSyntax } or ForStatementSyntax { Condition: null }
        && OwnNodes<StatementSyntax>(statement).Any(inner =>
            inner is BreakStatementSyntax or ReturnStatementSyntax or YieldStatementSyntax { Expression: null });

    static bool IsTyped(SyntaxNode? declaration) =>
        declaration is PropertyDeclarationSyntax or { Parent: VariableDeclarationSyntax { Type.IsVar: false } };

    static IEnumerable<T> OwnNodes<T>(StatementSyntax statement) => statement
        .DescendantNodesAndSelf(node => node is not (AnonymousFunctionExpressionSyntax or LocalFunctionStatementSyntax)).OfType<T>();

    static bool IsPatch(SyntaxNode code) => code switch
    {
        BlockSyntax { Statements: [ExpressionStatementSyntax first, ..] } => HookCalls.IsSkip(first.Expression),
        ConditionalExpressionSyntax withValue => HookCalls.IsSkip(withValue.Condition),
        _ => HookCalls.IsSkip(code),
    };

    static bool HasValue(SyntaxNode? function) => function switch
    {
        MethodDeclarationSyntax method => method.ReturnType.ToString() != "void",
        LocalFunctionStatementSyntax local => local.ReturnType.ToString() != "void",
        AccessorDeclarationSyntax accessor => accessor.Keyword.Text == "get",
        _ => function is not (ConstructorDeclarationSyntax or DestructorDeclarationSyntax),
    };
}
