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

    readonly List<(TextSpan, string)> edits = [];

    /// <summary>In the order of their numbers.</summary>
    public List<MarkedStatement> Statements { get; } = [];

    public CSharpCompilation Mark(CSharpCompilation compilation)
    {
        foreach (SyntaxTree tree in compilation.SyntaxTrees)
        {
            edits.Clear();
            foreach (SyntaxNode node in tree.GetRoot().DescendantNodes())
            {
                if (node is BlockSyntax block) Insert(block.OpenBraceToken.Span.End, InitializeCall(block.Parent));
                else if (node is StatementSyntax statement && DoesWork(statement)) MarkStatement(statement);
                else if (node is ArrowExpressionClauseSyntax body) MarkExpressionBody(body);
            }
            compilation = compilation.ReplaceSyntaxTree(tree, Edits.Apply(tree, edits));
        }
        return compilation;
    }

    static bool DoesWork(StatementSyntax statement) => statement is not (EmptyStatementSyntax
        or LabeledStatementSyntax or LocalFunctionStatementSyntax or LocalDeclarationStatementSyntax { IsConst: true });

    void MarkStatement(StatementSyntax statement)
    {
        bool needsBraces = statement.Parent is not (BlockSyntax or SwitchSectionSyntax or LabeledStatementSyntax);
        Insert(statement.SpanStart, (needsBraces ? "{ " : "") + ReachCall(statement));
        if (needsBraces) Insert(statement.Span.End, " }");
    }

    void MarkExpressionBody(ArrowExpressionClauseSyntax body)
    {
        SyntaxNode function = body.Parent!;
        if (function is MethodDeclarationSyntax method && Patch.IsStub(method)) return;
        // Whether an async one has a result depends on its type, which its syntax does not tell.
        if (function.ChildTokens().Any(token => token.IsKind(SyntaxKind.AsyncKeyword))) return;
        bool isGetter = function is BasePropertyDeclarationSyntax;
        bool returns = HasResult(function) && body.Expression is not ThrowExpressionSyntax;
        edits.Add((body.ArrowToken.Span, (isGetter ? "{ get { " : "{ ") + InitializeCall(function)
            + ReachCall(body.Expression) + (returns ? "return " : "")));
        Insert(function.Span.End, isGetter ? " } }" : " }");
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
        Statements.Add(new(code.SyntaxTree.FilePath, start.Line + 1, start.Character + 1,
            IsYield: code.IsKind(SyntaxKind.YieldReturnStatement)));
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

    void Insert(int position, string code)
    {
        if (code != "") edits.Add((new(position, 0), code));
    }
}
