// Where a name that the compiler does not know would have come from. That decides what the user can
// do about it: pass a file of their own, or do without a part of Unity that the stand-in lacks.
using System.Text.RegularExpressions;

namespace Host;

internal static class Unknowns
{
    const string Lacking = "a part of Unity or a package that the stand-in lacks";
    const string PassIt = "more .cs files can be passed, or --project DIR can find them";

    /// <summary>The namespaces of Unity, and of packages that many games use.</summary>
    const string Vendors = @"^(Unity\w*|TMPro|Cinemachine|DG|Photon|Mirror|FishNet|Fusion|Cysharp|UniRx|Sirenix|FMOD\w*"
        + @"|Spine|Pathfinding|MoreMountains|Zenject|Newtonsoft|Steamworks|Firebase|PlayFab|Ink|Yarn)\b";

    /// <summary>Types of Unity's that need no `using` but UnityEngine, and that the stand-in lacks.</summary>
    const string EngineTypes = @"^(\w*Joint(2D)?|\w+Effector2D|WWW\w*|GUI\w*|RenderTexture\w*|Terrain\w*|WheelCollider"
        + @"|Cloth|ComputeShader|ComputeBuffer|Graphics|GL|Matrix4x4|Microphone|WebCamTexture|AssetBundle\w*|JsonUtility"
        + @"|QualitySettings|SystemInfo|ScreenCapture|Cubemap|LODGroup|ReflectionProbe|Projector|Avatar\w*|Gyroscope"
        + @"|GeometryUtility|RectTransformUtility|ConstantForce(2D)?|Audio\w+Filter|Physics?Material|Plane|StateMachineBehaviour)$";

    /// <summary>The rest of a sentence that has named it.</summary>
    public static string AboutName(string name, Diagnostic error, CSharpCompilation original)
    {
        if (AbsentPackages.Advice != null) return "which is unknown";
        if (ProjectSources.WasSearched) return $"which no script of the project declares outside Editor folders, so it is {Lacking}";
        if (Regex.IsMatch(name, EngineTypes) || Regex.IsMatch(QualifiedName(error), Vendors + @"\.")) return $"which is {Lacking}";

        string[] missing =
        [
            .. from tree in original.SyntaxTrees
               where tree.FilePath == error.Location.SourceTree!.FilePath
               from directive in ProjectSources.UsingsIn(tree)
               where directive.Name is { } imported && Regex.IsMatch(imported.ToString(), Vendors)
                   && original.GetSemanticModel(tree).GetSymbolInfo(imported).Symbol == null
               select directive.Name!.ToString(),
        ];
        return missing.Length > 0
            ? $"probably from {string.Join(" or ", missing)}, {Lacking}; if it is your own, --project DIR can find it"
            : $"which neither the given files nor the Unity stand-in define; if it is your own, {PassIt}";
    }

    /// <summary>What follows Roslyn's words about a missing member. Empty for any other error.</summary>
    public static string AboutMember(Diagnostic error, CSharpCompilation compilation)
    {
        if (error.Id is not ("CS0117" or "CS0426" or "CS1061")) return "";
        if (ProjectSources.WasSearched) return $"; no script of the project adds it, so it is {Lacking}";

        // A project can add a method to a class of Unity's, but neither a property nor a static member.
        var access = NodeOf(error).Parent as MemberAccessExpressionSyntax;
        ITypeSymbol? owner = access == null ? null : compilation.GetSemanticModel(access.SyntaxTree).GetTypeInfo(access.Expression).Type;
        bool mayBeExtension = error.Id == "CS1061" && access?.Parent is InvocationExpressionSyntax
            && !Regex.IsMatch(access.Name.Identifier.Text, "^DO[A-Z]");
        return owner?.ContainingAssembly?.Name == nameof(UnityEngine) && !mayBeExtension
            ? $"; if it is spelt right, it is {Lacking}"
            : $"; it may be {Lacking}, but if your project defines it, {PassIt}";
    }

    static SyntaxNode NodeOf(Diagnostic error) =>
        error.Location.SourceTree!.GetRoot().FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);

    static string QualifiedName(Diagnostic error) => NodeOf(error).AncestorsAndSelf()
        .TakeWhile(node => node is NameSyntax or MemberAccessExpressionSyntax).LastOrDefault()?.ToString() ?? "";
}
