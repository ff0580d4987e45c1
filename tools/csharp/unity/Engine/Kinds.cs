// What the host has to know about the stand-in's classes in order to fill in a field.
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.UI;

namespace StandIn;

internal static class Kinds
{
    public static bool HasText(Type type) =>
        IsAny(type, typeof(Text), typeof(TMPro.TMP_Text), typeof(TextMesh));

    public static bool HasColor(Type type) => IsAny(type,
        typeof(Renderer), typeof(Graphic), typeof(CanvasGroup), typeof(Light), typeof(Material));

    /// <summary>Whether an object with this component has a RectTransform.</summary>
    public static bool IsUi(Type type) =>
        IsAny(type, typeof(Graphic), typeof(Selectable), typeof(Canvas), typeof(CanvasGroup));

    /// <summary>The class to make when a script asks for this one, which may be a base.</summary>
    public static Type? Concrete(Type type)
    {
        if (type == typeof(Component)) return typeof(Transform);
        if (type == typeof(Renderer)) return typeof(MeshRenderer);
        if (type == typeof(Graphic) || type == typeof(MaskableGraphic)) return typeof(Image);
        if (type == typeof(TMPro.TMP_Text)) return typeof(TMPro.TextMeshProUGUI);
        if (type == typeof(Collider)) return typeof(BoxCollider);
        if (type == typeof(Collider2D)) return typeof(BoxCollider2D);
        if (!type.IsAbstract) return type;
        return type.Assembly.GetTypes().FirstOrDefault(candidate => candidate.IsSubclassOf(type)
            && candidate is { IsAbstract: false, ContainsGenericParameters: false });
    }

    static bool IsAny(Type type, params Type[] bases) => bases.Any(type.IsAssignableTo);
}
