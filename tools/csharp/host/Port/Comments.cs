// A file's comments and blank lines, which a port keeps. Each goes with the line of code that it
// stands before, or at the end of.
using System.Text.RegularExpressions;

namespace Host;

internal static class Comments
{
    /// <summary>One node for each line of a comment. A blank line has no "text".</summary>
    public static List<Node> In(SyntaxTree file)
    {
        List<Node> all = [];
        foreach (SyntaxToken token in file.GetRoot().DescendantTokens())
        {
            int line = Lines.At(file, token.SpanStart);
            bool isLineEmpty = true;
            foreach (SyntaxTrivia trivia in token.LeadingTrivia)
            {
                if (trivia.IsKind(SyntaxKind.EndOfLineTrivia) && isLineEmpty) all.Add(new Node { ["line"] = line });
                all.AddRange(LinesOf(trivia).Select(text => new Node { ["line"] = line, ["text"] = text }));
                if (!trivia.IsKind(SyntaxKind.WhitespaceTrivia)) isLineEmpty = trivia.ToFullString().EndsWith('\n');
            }
            all.AddRange(token.TrailingTrivia.SelectMany(LinesOf)
                .Select(text => new Node { ["line"] = line, ["text"] = text, ["trails"] = true }));
        }
        return all;
    }

    /// <summary>Without the marks that make it a comment, and without the tag around a summary.</summary>
    static IEnumerable<string> LinesOf(SyntaxTrivia trivia)
    {
        bool isComment = trivia.Kind() is SyntaxKind.SingleLineCommentTrivia or SyntaxKind.MultiLineCommentTrivia
            or SyntaxKind.SingleLineDocumentationCommentTrivia or SyntaxKind.MultiLineDocumentationCommentTrivia;
        return !isComment ? [] : trivia.ToFullString().Split('\r', '\n')
            .Select(line => Regex.Replace(line, @"^\s*(//+|/\*+|\*+(?!/))|\*+/\s*$|</?summary>", "").Trim())
            .Where(line => line != "");
    }
}
