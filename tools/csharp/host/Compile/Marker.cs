// Numbers a script's statements, and writes a call before each, so that a run can say which it never
// came to. Every line keeps its number.
//
//   Open();                      Marks.Reach(0); Open();
//   if (shut) Open();            Marks.Reach(1); if (shut) { Marks.Reach(2); Open(); }
//   int Half => size / 2;        int Half { get { Marks.Reach(3); return size / 2; } }
//   static Door() { … }          static Door() { Marks.Initialize(typeof(Door)); … }

namespace Host;

internal sealed class Marker
{
    const string Class = "global::StandIn.Marks.";

    /// <summary>In the order of their numbers, each as the JSON that tells tracecmp that it was not reached.</summary>
    public List<string> Statements { get; } = [];

    /// <summary>The numbers of those that suspend.</summary>
    public List<int> Suspensions { get; } = [];

    public CSharpCompilation Mark(CSharpCompilation compilation) => Edits.ApplyToAll(compilation, node => node switch
    {
        BlockSyntax block => [(new(block.OpenBraceToken.Span.End, 0), InitializeCall(block.Parent))],
        StatementSyntax statement when DoesWork(statement) => MarkStatement(statement),
        ArrowExpressionClauseSyntax body => MarkExpressionBody(body),
        _ => [],
    });

    static bool DoesWork(StatementSyntax statement) => statement is not (EmptyStatementSyntax
        or LabeledStatementSyntax or LocalFunctionStatementSyntax or LocalDeclarationStatementSyntax { IsConst: true });

    (TextSpan, string)[] MarkStatement(StatementSyntax statement) =>
        statement.Parent is BlockSyntax or SwitchSectionSyntax or LabeledStatementSyntax
            ? Edits.Around(statement, ReachCall(statement), "")
            : Edits.Around(statement, "{ " + ReachCall(statement), " }");

    (TextSpan, string)[] MarkExpressionBody(ArrowExpressionClauseSyntax body)
    {
        SyntaxNode function = body.Parent!;
        if (function is MethodDeclarationSyntax method && Patch.IsStub(method)) return [];
        bool isGetter = function is BasePropertyDeclarationSyntax;
        bool returns = HasResult(function) && body.Expression is not ThrowExpressionSyntax;
        string opening = InitializeCall(function) + ReachCall(body.Expression) + (returns ? "return " : "");
        return [(body.ArrowToken.Span, (isGetter ? "{ get { " : "{ ") + opening), (new(function.Span.End, 0), isGetter ? " } }" : " }")];
    }

    static bool HasResult(SyntaxNode function) => function switch
    {
        MethodDeclarationSyntax method => HasResult(method.ReturnType, method.Modifiers),
        LocalFunctionStatementSyntax local => HasResult(local.ReturnType, local.Modifiers),
        AccessorDeclarationSyntax accessor => accessor.IsKind(SyntaxKind.GetAccessorDeclaration),
        _ => function is not (ConstructorDeclarationSyntax or DestructorDeclarationSyntax),
    };

    /// <summary>An async function has one if its task has a type argument.</summary>
    static bool HasResult(TypeSyntax type, SyntaxTokenList modifiers) => modifiers.Any(SyntaxKind.AsyncKeyword)
        ? type.DescendantNodesAndSelf().Any(part => part is TypeArgumentListSyntax)
        : !type.GetLastToken().IsKind(SyntaxKind.VoidKeyword);

    /// <summary>The statements and functions inside it are marked by themselves.</summary>
    static bool Suspends(SyntaxNode code) => code is YieldStatementSyntax { Expression: not null }
        || code.DescendantTokens(part => part == code || part is not (StatementSyntax or AnonymousFunctionExpressionSyntax))
            .Any(token => token.IsKind(SyntaxKind.AwaitKeyword));

    string ReachCall(SyntaxNode code)
    {
        LinePosition start = code.GetLocation().GetLineSpan().StartLinePosition;
        bool suspends = Suspends(code);
        if (suspends) Suspensions.Add(Statements.Count);
        Statements.Add(Json.Of(new Node
        {
            ["path"] = code.SyntaxTree.FilePath,
            ["line"] = start.Line + 1,
            ["column"] = start.Character + 1,
            ["statement"] = !suspends,
        }).Text);
        return $"{Class}{nameof(Marks.Reach)}({Statements.Count - 1}); ";
    }

    /// <summary>Empty unless the function is a static constructor.</summary>
    static string InitializeCall(SyntaxNode? function)
    {
        if (function is not ConstructorDeclarationSyntax { Parent: TypeDeclarationSyntax type } constructor
            || !constructor.Modifiers.Any(SyntaxKind.StaticKeyword))
        {
            return "";
        }
        string arguments = type.TypeParameterList is { } list
            ? $"<{string.Join(", ", list.Parameters.Select(parameter => parameter.Identifier.Text))}>"
            : "";
        return $"{Class}{nameof(Marks.Initialize)}(typeof({type.Identifier.Text}{arguments})); ";
    }
}
