// Takes code out of a file or puts some in, and leaves every line with its number.

namespace Host;

internal static class Edits
{
    /// <summary>
    /// The tokens in each span become spaces, and its replacement goes in front of them. Without
    /// replacements, every offset stays too. Only tokens go: an #if inside may have its #endif outside.
    /// </summary>
    public static SyntaxTree Apply(SyntaxTree tree, IEnumerable<(TextSpan Span, string Replacement)> edits)
    {
        char[] letters = tree.GetText().ToString().ToCharArray();
        var text = new StringBuilder();
        int copied = 0;
        foreach ((TextSpan span, string replacement) in edits.OrderBy(edit => edit.Span.Start))
        {
            text.Append(letters, copied, span.Start - copied).Append(replacement);
            copied = span.Start;
            foreach (SyntaxToken token in tree.GetRoot().DescendantTokens(span).Where(token => span.Contains(token.Span)))
            {
                for (int i = token.SpanStart; i < token.Span.End; i++)
                {
                    if (!char.IsWhiteSpace(letters[i])) letters[i] = ' ';
                }
            }
        }
        return CSharpSyntaxTree.ParseText(text.Append(letters, copied, letters.Length - copied).ToString(),
            (CSharpParseOptions)tree.Options, tree.FilePath, Encoding.UTF8);
    }

    /// <summary>Asks for the edits of each node of each file.</summary>
    public static CSharpCompilation ApplyToAll(CSharpCompilation compilation, Func<SyntaxNode, (TextSpan, string)[]> editsOf)
    {
        foreach (SyntaxTree tree in compilation.SyntaxTrees)
        {
            List<(TextSpan, string)> edits = [.. tree.GetRoot().DescendantNodes().SelectMany(editsOf)];
            if (edits.Count > 0) compilation = compilation.ReplaceSyntaxTree(tree, Apply(tree, edits));
        }
        return compilation;
    }

    public static (TextSpan, string)[] Around(SyntaxNode code, string before, string after) =>
        [(new(code.SpanStart, 0), before), (new(code.Span.End, 0), after)];
}
