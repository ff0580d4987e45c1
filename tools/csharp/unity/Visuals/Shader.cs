// A shader is only a name here, and so is each of its properties.
using System.Collections.Generic;
using StandIn;

namespace UnityEngine;

public sealed class Shader : Object
{
    static readonly List<string> properties = [];

    public static Shader Find(string name) => new() { name = name };

    public static int PropertyToID(string name)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        if (!properties.Contains(name)) properties.Add(name);
        return properties.IndexOf(name) + 1;
    }

    public static void SetGlobalFloat(NameOrId name, float value) =>
        Journal.Log($"Shader.SetGlobalFloat({name.Name:q}, {value})");

    public static void SetGlobalColor(NameOrId name, Color value) =>
        Journal.Log($"Shader.SetGlobalColor({name.Name:q}, {value})");

    internal static string NameOf(int id) =>
        id > 0 && id <= properties.Count ? properties[id - 1] : "?";
}

/// <summary>Not in Unity, which has each method twice: for a name, and for its id.</summary>
public readonly record struct NameOrId(string Name)
{
    public static implicit operator NameOrId(string name) => new(name);
    public static implicit operator NameOrId(int id) => new(Shader.NameOf(id));

    internal bool IsMainColor => Name is "_Color" or "_BaseColor";

    /// <summary>The render pipelines call the main texture by different names.</summary>
    internal string TextureName => Name == "_BaseMap" ? "_MainTex" : Name;
}
