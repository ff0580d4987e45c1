// The parts of the UI that Unity keeps outside UnityEngine.UI. An alpha is the recorded colour's.
namespace UnityEngine;

public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

public enum FontStyle { Normal, Bold, Italic, BoldAndItalic }

public enum TextAnchor
{
    UpperLeft, UpperCenter, UpperRight, MiddleLeft, MiddleCenter, MiddleRight,
    LowerLeft, LowerCenter, LowerRight,
}

public sealed class Canvas : Behaviour
{
    public int sortingOrder { get => Alive(field); set => field = Logged(value); }
    public bool overrideSorting { get => Alive(field); set => field = Logged(value); }
    public RenderMode renderMode { get => Alive(field); set => field = Logged(value); }
    public Camera? worldCamera { get => Alive(field); set => field = Logged(value); }

    public static void ForceUpdateCanvases() => StandIn.Journal.Log("Canvas.ForceUpdateCanvases()");
}

public sealed class CanvasGroup : Behaviour
{
    float? opacity;

    /// <summary>Clamped, which loops such as `while (alpha != 0)` rely on.</summary>
    public float alpha
    {
        get => Alive(opacity) ?? Unset(1f, "1", example: "0");
        set => gameObject.ShowAlpha(this, (opacity = Mathf.Clamp01(value)).Value);
    }
    public bool interactable { get => Alive(field); set => field = Logged(value); } = true;
    public bool blocksRaycasts { get => Alive(field); set => field = Logged(value); } = true;
    public bool ignoreParentGroups { get => Alive(field); set => field = Logged(value); }
}

public sealed class CanvasRenderer : Component
{
    Color color = Color.white;

    public Color GetColor() => Alive(color);
    public float GetAlpha() => GetColor().a;
    public void SetColor(Color color) => ShowColor(this.color = color);
    public void SetAlpha(float alpha) => gameObject.ShowAlpha(this, color.a = alpha);
}
