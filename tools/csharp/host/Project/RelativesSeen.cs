// Whether the code could tell an object with its saved parents and children from one without.

namespace Host;

internal static class RelativesSeen
{
    // Every compilation comes here, and Mono is slow to start on regular expressions.
    static bool NeedsParents(string name) =>
        name is "parent" or "root" or "IsChildOf" or "SendMessageUpwards" || Mentions(name, "InParent", "Sibling");

    static bool NeedsChildren(string name) =>
        name is "childCount" or "GetChild" or "FindChild" or "DetachChildren" or "BroadcastMessage" or "GetEnumerator"
        || Mentions(name, "InChildren", "Sibling");

    static bool NeedsLocalSpace(string name) =>
        name is "lossyScale" or "SetParent"
        || Mentions(name, "localPosition", "LocalPosition", "localRotation", "localEulerAngles", "localToWorld", "ToLocal",
            "anchored", "offsetM", "TransformPoint", "TransformVector");

    static bool Mentions(string name, params string[] parts) => Array.Exists(parts, name.Contains);

    public static Node In(CSharpCompilation compilation)
    {
        HashSet<string> members = [];
        bool listsChildren = false;
        foreach (SyntaxTree tree in compilation.SyntaxTrees)
        {
            SemanticModel model = compilation.GetSemanticModel(tree);
            foreach (SyntaxNode node in tree.GetRoot().DescendantNodes())
            {
                if (node is SimpleNameSyntax { Identifier.ValueText: var name }
                    && (NeedsParents(name) || NeedsChildren(name) || NeedsLocalSpace(name))
                    && model.GetSymbolInfo(node).Symbol?.ContainingAssembly?.Name == nameof(UnityEngine))
                {
                    members.Add(name);
                }
                listsChildren |= MayBeListed(node) is { } listed && model.GetTypeInfo(listed).Type?.Name is "Transform" or "RectTransform";
            }
        }
        return new Node
        {
            ["parents"] = members.Any(NeedsParents),
            ["children"] = listsChildren || members.Any(NeedsChildren),
            ["local_space"] = members.Any(NeedsLocalSpace),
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
