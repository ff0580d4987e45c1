// The passes call themselves for each level of a tree, so its depth has a limit.

namespace Host;

internal static class Nesting
{
    const int MostStatements = 200;

    /// <summary>Each operator of a long sum is a level too.</summary>
    const int MostNodes = 1000;

    public static void Check(SyntaxTree file)
    {
        var pending = new Stack<(SyntaxNode, int, int)>([(file.GetRoot(), 0, 0)]);
        while (pending.Count > 0)
        {
            (SyntaxNode node, int statements, int nodes) = pending.Pop();
            if (statements > MostStatements || nodes > MostNodes)
            {
                throw new UserError($"{Path.GetFileName(file.FilePath)}:{Lines.Of(node)}: "
                    + (nodes > MostNodes
                        ? $"an expression is nested more than {MostNodes} deep, which is the limit"
                        : $"statements are nested more than {MostStatements} deep, which is the "
                            + "limit; each `else if` is a level too"));
            }
            foreach (SyntaxNode child in node.ChildNodes())
            {
                bool isBody =
                    child is BlockSyntax && node is not (BlockSyntax or SwitchSectionSyntax);
                bool isLevel = child is StatementSyntax && !isBody;
                pending.Push((child, statements + (isLevel ? 1 : 0), nodes + 1));
            }
        }
    }
}

internal static class Lines
{
    public static int Of(SyntaxNode node) => At(node.SyntaxTree, node.SpanStart);

    public static int At(SyntaxTree tree, int position) =>
        tree.GetText().Lines.IndexOf(position) + 1;
}
