// Whether the code could tell an object with its saved parents and children from one without.
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Host;

internal static class RelativesSeen
{
    const string Parents = "^(parent|root|IsChildOf|SendMessageUpwards)$|InParent$|Sibling";
    const string Children = "^(childCount|GetChild|FindChild|DetachChildren|BroadcastMessage|GetEnumerator)$|InChildren$|Sibling";
    const string LocalSpace = "[lL]ocal(Position|Rotation|EulerAngles|ToWorld)|ToLocal|^anchored|^offsetM|^lossyScale$|^SetParent$|Transform(Point|Vector)";

    public static Node In(CSharpCompilation compilation)
    {
        HashSet<string> members = [];
        bool listsChildren = false;
        foreach (SyntaxTree tree in compilation.SyntaxTrees)
        {
            SemanticModel model = compilation.GetSemanticModel(tree);
            foreach (SyntaxNode node in tree.GetRoot().DescendantNodes())
            {
                if (node is SimpleNameSyntax { Identifier.ValueText: var name } && Regex.IsMatch(name, $"{Parents}|{Children}|{LocalSpace}")
                    && model.GetSymbolInfo(node).Symbol?.ContainingAssembly?.Name == nameof(UnityEngine))
                {
                    members.Add(name);
                }
                listsChildren |= MayBeListed(node) is { } listed && model.GetTypeInfo(listed).Type?.Name is "Transform" or "RectTransform";
            }
        }
        return new Node
        {
            ["parents"] = members.Any(name => Regex.IsMatch(name, Parents)),
            ["children"] = listsChildren || members.Any(name => Regex.IsMatch(name, Children)),
            ["local_space"] = members.Any(name => Regex.IsMatch(name, LocalSpace)),
        };
    }

    /// <summary>What the node goes through the children of, if that is a transform.</summary>
    static ExpressionSyntax? MayBeListed(SyntaxNode node) => node switch
    {
        CommonForEachStatementSyntax loop => loop.Expression,
        FromClauseSyntax query => query.Expression,
        MemberAccessExpressionSyntax { Name.Identifier.ValueText: "Find" or "Cast" or "OfType" } call => call.Expression,
        ConditionalAccessExpressionSyntax call when call.WhenNotNull.ToString().StartsWith(".Find", System.StringComparison.Ordinal) => call.Expression,
        _ => null,
    };
}
