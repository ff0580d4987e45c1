// A method may be long, and need a missing package in just one line, which the run may never come
// to. So only the broken code is replaced, by a call that ends the run. Nothing goes on past it,
// because it may have decided what comes next.
//
//   if (!Ads.IsReady()) return;       { throw Hooks.LeftOut("…"); }
//   if (isRich && Shop.IsOpen())      if (isRich && Hooks.LeftOut("…") is null)
//   () => Ads.Show()                  () => throw Hooks.LeftOut("…")
//   Tween Start() { … }               void Start() { throw Hooks.LeftOut("…"); }

namespace Host;

/// <summary>`notice` says what was left out, where and why.</summary>
internal sealed class Patch(string notice)
{
    const string Hook = $"global::StandIn.Hooks.{nameof(Hooks.LeftOut)}";

    string Call => $"{Hook}({SyntaxFactory.Literal(notice)})";

    string Body => $"{{ throw {Call}; }}";

    /// <summary>Whether the method is one that StubFor has made.</summary>
    public static bool IsStub(MethodDeclarationSyntax method) => method.ExpressionBody is { } body && IsPatch(body.Expression);

    /// <summary>
    /// For the smallest code around `broken` that can be replaced, and is more than an earlier patch.
    /// Null if there is none, as when the error is in a member's heading.
    /// </summary>
    public (TextSpan Span, string Replacement)? Around(SyntaxNode broken)
    {
        SyntaxNode start = broken.AncestorsAndSelf().LastOrDefault(IsPatch)?.Parent?.Parent ?? broken;
        return start.AncestorsAndSelf().Select(InPlaceOf).FirstOrDefault(patch => patch != null);
    }

    /// <summary>A method of the same name and parameters, so that no call of it is lost, or lands in another.</summary>
    public string StubFor(MethodDeclarationSyntax method, string result)
    {
        var modifiers = method.Modifiers.Select(word => word.Text).Where(word => word is not ("async" or "extern" or "partial"));
        if (result == "void") modifiers = modifiers.Where(word => word is not ("override" or "sealed" or "abstract"));
        string heading = $"{string.Join(' ', modifiers)} {result} {method.ExplicitInterfaceSpecifier}{method.Identifier.Text}"
            + $"{method.TypeParameterList}{OnOneLine(method.ParameterList)}";
        return $"{heading} => throw {Call};";
    }

    /// <summary>A field whose initializer ends the run. `at` makes its name differ from the others'.</summary>
    public string Initializer(bool isStatic, int at) => $"{(isStatic ? "static " : "")}object leftOut{at} = {Call};";

    (TextSpan Span, string Replacement)? InPlaceOf(SyntaxNode code) => code switch
    {
        ExpressionSyntax when IsSkippable(code) => (code.Span, $"{Call} is null"),
        ExpressionSyntax { Parent: LambdaExpressionSyntax or ArrowExpressionClauseSyntax } => (code.Span, $"throw {Call}"),
        ConstructorInitializerSyntax { Parent: { } constructor } => (TextSpan.FromBounds(code.SpanStart, constructor.Span.End), Body),

        // An iterator has to stay one, or its code would run when it is called.
        StatementSyntax and not BlockSyntax => (code.Span, Shapes.HasYield(code) ? $"{{ throw {Call}; yield break; }}" : Body),
        _ => null,
    };

    /// <summary>The right side of an `and` or an `or`, which the left side may keep from running.</summary>
    static bool IsSkippable(SyntaxNode code) => code.Parent is BinaryExpressionSyntax both && both.Right == code
        && both.Kind() is SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression;

    static bool IsPatch(SyntaxNode code) => code switch
    {
        BlockSyntax { Statements: [ThrowStatementSyntax first, ..] } => IsHook(first.Expression),
        ThrowExpressionSyntax thrown => IsHook(thrown.Expression),
        IsPatternExpressionSyntax test => IsHook(test.Expression),
        _ => false,
    };

    static bool IsHook(ExpressionSyntax? code) => code is InvocationExpressionSyntax call && call.Expression.ToString() == Hook;

    /// <summary>A replacement has no line breaks, so that every line keeps its number.</summary>
    static string OnOneLine(SyntaxNode code) => string.Join(' ', code.DescendantTokens().Select(token => token.Text)).ReplaceLineEndings(" ");
}
