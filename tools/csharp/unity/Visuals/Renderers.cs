// What draws an object in the world. Nothing is drawn: a colour or a text goes to the scene's
// record, and any other change goes to the log.
using System;
using StandIn;

namespace UnityEngine;

public class Texture : Object
{
    private protected (int Width, int Height)? size;

    public int width => size?.Width ?? Assumed(1);
    public int height => size?.Height ?? Assumed(1);
    public FilterMode filterMode { get => Alive(field); set => field = Logged(value); } = FilterMode.Bilinear;
    public TextureWrapMode wrapMode { get => Alive(field); set => field = Logged(value); }
}

public enum FilterMode { Point, Bilinear, Trilinear }

public enum TextureWrapMode { Repeat, Clamp, Mirror, MirrorOnce }

public enum TextureFormat { Alpha8 = 1, RGB24 = 3, RGBA32 = 4, ARGB32 = 5 }

public sealed class Texture2D : Texture
{
    internal Texture2D() => name = "texture";

    public Texture2D(int width, int height) : this() => size = (width, height);

    public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear = false)
        : this(width, height) { }

    public static Texture2D whiteTexture => field ??= new(4, 4) { name = nameof(whiteTexture) };

    public void SetPixel(int x, int y, Color color) => LogCall($"{x}, {y}, {color}");
    public void Apply() => LogCall();
}

public sealed class Sprite : Object
{
    public Bounds bounds => Assumed(new Bounds(Vector3.zero, Vector3.one));

    public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot) =>
        Create(texture, rect, pivot, pixelsPerUnit: 100f);
    public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) =>
        new() { name = texture.UnchargedName };
}

public sealed class Font : Object;

public sealed class Mesh : Object;

public sealed class MeshFilter : Component
{
    Mesh? shown;
    bool isOwnCopy;

    public Mesh? sharedMesh { get => Alive(shown); set => (mesh, isOwnCopy) = (value, false); }

    /// <summary>In Unity the first read puts a copy in place of a mesh that others may share.</summary>
    public Mesh? mesh
    {
        get
        {
            if (!Alive(isOwnCopy)) Garbage.Note("MeshFilter.mesh");
            isOwnCopy = true;
            return shown;
        }
        set => shown = Logged(value);
    }
}

public class Renderer : Component
{
    Material? shown;
    Material[] further = [];

    public bool enabled { get => Alive(field); set => field = Logged(value); } = true;
    public int sortingOrder { get => Alive(field); set => field = Logged(value); }
    public string sortingLayerName
    {
        get => Garbage.Noted("Renderer.sortingLayerName", Alive(field));
        set => field = Logged(value);
    } = "Default";
    public int sortingLayerID { get => Alive(field); set => field = Logged(value); }
    public bool receiveShadows { get => Alive(field); set => field = Logged(value); } = true;
    public bool isVisible => Assumed(true);
    public Bounds bounds => Assumed(new Bounds(transform.position, transform.lossyScale));

    /// <summary>Reading it puts a copy in place of a material that others may share.</summary>
    public Material material
    {
        get => Alive(shown) && ReferenceEquals(shown!.Owner, this) ? shown : TakeOwnMaterial();
        set => Assign(value);
    }

    public Material sharedMaterial
    {
        get => shown = Alive(shown) ?? Material.For(this);
        set => Assign(value);
    }

    /// <summary>A copy, as in Unity. Only the first is shown, and there is one until set.</summary>
    public Material[] materials { get => [material, .. further]; set => sharedMaterials = value; }

    public Material[] sharedMaterials
    {
        get => [sharedMaterial, .. further];
        set
        {
            RequireAlive();
            using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
            if (value is [var first, .. var rest]) (material, further) = (first, rest);
        }
    }

    public void GetPropertyBlock(MaterialPropertyBlock properties) => LogCall();
    public void GetPropertyBlock(MaterialPropertyBlock properties, int index) => LogCall();

    public void SetPropertyBlock(MaterialPropertyBlock? properties) => SetPropertyBlock(properties, index: 0);

    public void SetPropertyBlock(MaterialPropertyBlock? properties, int index)
    {
        Material? source = properties is { HasColor: true } ? properties.Values : shown;
        gameObject.ShowColor(GameObject.AnyMaterial, source?.Tint ?? Color.white);
    }

    Material TakeOwnMaterial()
    {
        Garbage.Note("Renderer.material");
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        Material own = shown is null ? Material.For(this)
            : new Material(shown) { name = $"{shown.name} (Instance)" };
        own.Owner = this;
        SettingPaths.AddPart(own, this, nameof(material));
        Show(own);
        return own;
    }

    void Assign(Material? next)
    {
        Show(Logged(next, nameof(material)));
        if (next is not null) gameObject.ShowColor(GameObject.AnyMaterial, next.Tint ?? Color.white);
    }

    void Show(Material? next)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        shown?.ShownOn.Remove(gameObject);
        shown = next;
        shown?.ShownOn.Add(gameObject);
    }
}

public class MeshRenderer : Renderer;

public class SkinnedMeshRenderer : Renderer
{
    public void SetBlendShapeWeight(int index, float value) => LogCall($"{index}, {value}");
    public float GetBlendShapeWeight(int index) => Assumed(0f);
}

public sealed class SpriteRenderer : Renderer
{
    Color? tint;

    public Color color { get => Alive(tint) ?? UnsetColor(); set => tint = ShowColor(value); }
    public Sprite? sprite { get => Alive(field); set => field = Logged(value); }
    public bool flipX { get => Alive(field); set => field = Logged(value); }
    public bool flipY { get => Alive(field); set => field = Logged(value); }
    public Vector2 size { get => Alive(field); set => field = Logged(value); } = Vector2.one;
}

public sealed class TrailRenderer : Renderer
{
    public bool emitting { get => Alive(field); set => field = Logged(value); } = true;
    public float time { get => Alive(field); set => field = Logged(value); } = 5f;
    public float startWidth { get => Alive(field); set => field = Logged(value); } = 1f;
    public float endWidth { get => Alive(field); set => field = Logged(value); } = 1f;
    public Color startColor { get => Alive(field); set => field = Logged(value); } = Color.white;
    public Color endColor { get => Alive(field); set => field = Logged(value); } = Color.white;

    public void Clear() => LogCall();
}

public sealed class LineRenderer : Renderer
{
    readonly System.Collections.Generic.Dictionary<int, Vector3> positions = [];

    public int positionCount { get => Alive(field); set => field = Logged(value); } = 2;
    public bool loop { get => Alive(field); set => field = Logged(value); }
    public bool useWorldSpace { get => Alive(field); set => field = Logged(value); } = true;
    public float widthMultiplier { get => Alive(field); set => field = Logged(value); } = 1f;
    public float startWidth { get => Alive(field); set => field = Logged(value); } = 1f;
    public float endWidth { get => Alive(field); set => field = Logged(value); } = 1f;
    public Color startColor { get => Alive(field); set => field = Logged(value); } = Color.white;
    public Color endColor { get => Alive(field); set => field = Logged(value); } = Color.white;
    // Unity keeps these in the engine, so each read and each write is a copy.
    public Gradient colorGradient
    {
        get => Garbage.Noted("LineRenderer.colorGradient", Alive(field).Copy());
        set => field = Logged(value).Copy();
    } = new();

    public AnimationCurve widthCurve
    {
        get => Garbage.Noted("LineRenderer.widthCurve", Alive(field).Copy());
        set => field = Logged(value).Copy();
    } = AnimationCurve.Constant(0f, 1f, 1f);

    public Vector3 GetPosition(int index) =>
        positions.TryGetValue(index, out Vector3 position) ? position : Assumed(Vector3.zero);

    public void SetPosition(int index, Vector3 position)
    {
        LogCall($"{index}, {position}");
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        positions[index] = position;
    }

    public void SetPositions(Vector3[] positions)
    {
        int count = Math.Min(positions.Length, positionCount);
        for (int i = 0; i < count; i++) SetPosition(i, positions[i]);
    }
}

public sealed class TextMesh : Component
{
    Color? tint;

    public string text
    {
        get => Garbage.Noted("TextMesh.text", Alive(field) ?? UnsetText());
        set => field = ShowText(value);
    }

    public Color color { get => Alive(tint) ?? UnsetColor(); set => tint = ShowColor(value); }
    public int fontSize { get => Alive(field); set => field = Logged(value); }
    public float characterSize { get => Alive(field); set => field = Logged(value); } = 1f;
}
