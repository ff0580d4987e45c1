// A material is a bag of shader values. Its main colour is the colour of each object that shows it;
// every other value is kept, and logged when it is set.
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using StandIn;

namespace UnityEngine;

public class Material : Object
{
    Dictionary<string, Vector4> values;
    Dictionary<string, Vector2> offsets;
    Dictionary<string, Vector2> scales;

    /// <summary>The renderer whose own copy this is. Null for an asset.</summary>
    internal Renderer? Owner;

    /// <summary>The objects whose recorded colour this is. With none, it is logged.</summary>
    internal readonly HashSet<GameObject> ShownOn;

    /// <summary>The main colour. Null until something has set it.</summary>
    internal Color? Tint;

    internal Material()
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        (name, values, offsets, scales, ShownOn) = ("material", [], [], [], []);
    }

    public Material(Shader shader) : this() => this.shader = shader;

    public Material(Material source) : this()
    {
        name = source.UnchargedName;
        TakeValues(source);
    }

    public Color color
    {
        get => Alive(Tint) ?? UnsetColor();
        set
        {
            Tint = Alive(value);
            if (ShownOn.Count == 0) Logged(value);
            foreach (GameObject target in ShownOn) target.ShowColor(GameObject.AnyMaterial, value);
        }
    }

    public Shader? shader { get => Alive(field); set => field = Logged(value); }
    public Texture? mainTexture { get => Alive(field); set => field = Logged(value); }
    public int renderQueue { get => Alive(field); set => field = Logged(value); }

    public Vector2 mainTextureOffset
    {
        get => GetTextureOffset("_MainTex");
        set => Keep(offsets, "_MainTex", Logged(value));
    }

    public Vector2 mainTextureScale
    {
        get => GetTextureScale("_MainTex");
        set => Keep(scales, "_MainTex", Logged(value));
    }

    public void SetColor(NameOrId name, Color value)
    {
        if (name.IsMainColor) color = value;
        else Set(name, value, value);
    }

    public void SetFloat(NameOrId name, float value) => Set(name, value, new(value, 0f));
    public void SetInt(NameOrId name, int value) => Set(name, value, new(value, 0f));
    public void SetVector(NameOrId name, Vector4 value) => Set(name, value, value);
    public void SetTexture(NameOrId name, Texture? value) => LogCall($"{name.Name:q}, {value}");

    public void SetTextureOffset(NameOrId name, Vector2 value)
    {
        LogCall($"{name.Name:q}, {value}");
        Keep(offsets, name.TextureName, value);
    }

    public void SetTextureScale(NameOrId name, Vector2 value)
    {
        LogCall($"{name.Name:q}, {value}");
        Keep(scales, name.TextureName, value);
    }

    public Color GetColor(NameOrId name) => name.IsMainColor ? color : Get(name);
    public float GetFloat(NameOrId name) => Get(name).x;
    public int GetInt(NameOrId name) => (int)Get(name).x;
    public Vector4 GetVector(NameOrId name) => Get(name);
    public Vector2 GetTextureOffset(NameOrId name) =>
        Alive(offsets).GetValueOrDefault(name.TextureName);

    public Vector2 GetTextureScale(NameOrId name) =>
        Alive(scales).GetValueOrDefault(name.TextureName, Vector2.one);

    public bool HasProperty(NameOrId name) => name.IsMainColor || Assumed(true);
    public bool IsKeywordEnabled(string keyword) => Assumed(false);
    public void EnableKeyword(string keyword) => LogCall($"{keyword:q}");
    public void DisableKeyword(string keyword) => LogCall($"{keyword:q}");
    public void SetOverrideTag(string tag, string val) => LogCall($"{tag:q}, {val:q}");

    public void Lerp(Material start, Material end, float t)
    {
        LogCall($"{start}, {end}, {t}");
        color = Color.Lerp(start.color, end.color, t);
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        foreach (string key in start.values.Keys.Intersect(end.values.Keys).ToArray())
        {
            values[key] = Vector4.Lerp(start.values[key], end.values[key], t);
        }
    }

    public void CopyPropertiesFromMaterial(Material mat)
    {
        LogCall($"{mat}");
        TakeValues(mat);
    }

    /// <summary>The material that a component starts with.</summary>
    internal static Material For(Component owner)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        GameObject target = owner.gameObject;
        string name = target.IsStage ? "material" : $"{target.name}.material";
        var made = new Material { ShownOn = { target }, name = name };
        SettingPaths.AddPart(made, owner, "material");
        return made;
    }

    internal void ForgetValues() => values.Clear();

    internal override Object CopyAsset() => new Material(this);

    void Set<T>(NameOrId name, T value, Vector4 kept, [CallerMemberName] string method = "")
    {
        LogCall($"{name.Name:q}, {value}", method);
        Keep(values, name.Name, kept);
    }

    static void Keep<T>(Dictionary<string, T> store, string name, T value)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        store[name] = value;
    }

    void TakeValues(Material source)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        using var silence = new Journal.Silence();
        (color, shader, mainTexture) = (source.color, source.shader, source.mainTexture);
        Tint = source.Tint;
        renderQueue = source.renderQueue;
        (values, offsets, scales) = (new(source.values), new(source.offsets), new(source.scales));
    }

    Vector4 Get(NameOrId name)
    {
        if (Alive(values).TryGetValue(name.Name, out Vector4 value)) return value;
        Journal.Notice($"the shader value {name.Name:q} is read before it is set, and gives 0");
        return default;
    }
}
