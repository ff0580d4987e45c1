// The transform of a UI element. An object gets one when a script asks for it or casts to it. There
// is no layout: anchors sit at the parent's origin, which makes the anchored position the local one.
namespace UnityEngine;

public sealed class RectTransform : Transform
{
    Transform? replaced;

    public Vector2 anchoredPosition
    {
        get => localPosition;
        set => localPosition = new Vector3(value.x, value.y, localPosition.z);
    }

    public Vector3 anchoredPosition3D { get => localPosition; set => localPosition = value; }

    public Vector2 sizeDelta
    {
        get => Alive(field);
        set => field = Logged(value);
    } = new(100f, 100f);
    public Vector2 pivot { get => Alive(field); set => field = Logged(value); } = new(0.5f, 0.5f);
    public Vector2 anchorMin
    {
        get => Alive(field);
        set => field = Logged(value);
    } = new(0.5f, 0.5f);
    public Vector2 anchorMax
    {
        get => Alive(field);
        set => field = Logged(value);
    } = new(0.5f, 0.5f);

    public Vector2 offsetMin
    {
        get => anchoredPosition - sizeDelta * pivot;
        set => SetCorners(Logged(value), offsetMax);
    }

    public Vector2 offsetMax
    {
        get => offsetMin + sizeDelta;
        set => SetCorners(offsetMin, Logged(value));
    }

    public Rect rect => Assumed(new Rect(-pivot * sizeDelta, sizeDelta));

    public enum Axis { Horizontal, Vertical }

    public void SetSizeWithCurrentAnchors(Axis axis, float size) => sizeDelta =
        axis == Axis.Horizontal ? sizeDelta with { x = size } : sizeDelta with { y = size };

    /// <summary>Takes the place of a plain transform in the hierarchy.</summary>
    internal static RectTransform Replacing(Transform plain)
    {
        var rect = new RectTransform
        {
            gameObject = plain.gameObject, Placement = plain.Placement, replaced = plain,
        };
        plain.Parent?.Children[plain.GetSiblingIndex()] = rect;
        foreach (Transform child in plain.Children) child.Placement.Parent = rect;
        return rect;
    }

    internal override void OnDestroyed()
    {
        base.OnDestroyed();
        replaced?.DestroyNow();
    }

    void SetCorners(Vector2 min, Vector2 max)
    {
        using var silence = new StandIn.Journal.Silence();
        sizeDelta = max - min;
        anchoredPosition = min + sizeDelta * pivot;
    }
}
