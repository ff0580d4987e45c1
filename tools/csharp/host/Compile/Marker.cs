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
        // Whether an async one has a result depends on its type, which its syntax does not tell.
        if (function.ChildTokens().Any(token => token.IsKind(SyntaxKind.AsyncKeyword))) return [];
        bool isGetter = function is BasePropertyDeclarationSyntax;
        bool returns = HasResult(function) && body.Expression is not ThrowExpressionSyntax;
        string opening = InitializeCall(function) + ReachCall(body.Expression) + (returns ? "return " : "");
        return [(body.ArrowToken.Span, (isGetter ? "{ get { " : "{ ") + opening), (new(function.Span.End, 0), isGetter ? " } }" : " }")];
    }

    static bool HasResult(SyntaxNode function) => function switch
    {
        MethodDeclarationSyntax method => !IsVoid(method.ReturnType),
        LocalFunctionStatementSyntax local => !IsVoid(local.ReturnType),
        AccessorDeclarationSyntax accessor => accessor.IsKind(SyntaxKind.GetAccessorDeclaration),
        _ => function is not (ConstructorDeclarationSyntax or DestructorDeclarationSyntax),
    };

    static bool IsVoid(TypeSyntax type) => type.GetLastToken().IsKind(SyntaxKind.VoidKeyword);

    string ReachCall(SyntaxNode code)
    {
        LinePosition start = code.GetLocation().GetLineSpan().StartLinePosition;
        Statements.Add(Json.Of(new Node
        {
            ["path"] = code.SyntaxTree.FilePath,
            ["line"] = start.Line + 1,
            ["column"] = start.Character + 1,
            ["statement"] = !code.IsKind(SyntaxKind.YieldReturnStatement),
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
