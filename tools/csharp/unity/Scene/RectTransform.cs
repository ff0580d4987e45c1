// The transform of a UI element. Every object has one, so that a script may cast to it. There is
// no layout: anchors sit at the parent's origin, which makes the anchored position the local one.
namespace UnityEngine;

public sealed class RectTransform : Transform
{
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

    void SetCorners(Vector2 min, Vector2 max)
    {
        using var silence = new StandIn.Journal.Silence();
        sizeDelta = max - min;
        anchoredPosition = min + sizeDelta * pivot;
    }
}
