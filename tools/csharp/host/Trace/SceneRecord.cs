// The scene as a trace records it: the stage object, and every other object under its name.
using System.Collections.Generic;
using StandIn;
using UnityEngine;

namespace Host;

internal static class SceneRecord
{
    public static void Write(Json json, GameObject stage)
    {
        var names = new Dictionary<GameObject, string> { [stage] = "self" };
        var namesakes = new Dictionary<string, int>();
        List<GameObject> others = World.Objects.FindAll(other => !ReferenceEquals(other, stage));
        foreach (GameObject other in others)
        {
            string name = other.name ?? "";
            int nth = namesakes[name] = namesakes.GetValueOrDefault(name) + 1;
            names[other] = nth == 1 ? name : $"{name}#{nth}";
        }

        WriteKeys(json.Key("scene").BeginObject(), stage, names);
        if (others.Count > 0) json.Key("objects").BeginObject();
        foreach (GameObject other in others)
        {
            WriteKeys(json.Key(names[other]).BeginObject(), other, names);
            json.EndObject();
        }
        if (others.Count > 0) json.EndObject();

        json.Key("made").BeginArray();
        foreach (GameObject other in others)
        {
            if (!other.IsGiven) json.Value(names[other]);
        }
        json.EndArray().EndObject();
    }

    static void WriteKeys(Json json, GameObject target, Dictionary<GameObject, string> names)
    {
        Vector3 position = target.transform.position;
        Quaternion rotation = target.transform.rotation;
        Vector3 scale = target.transform.localScale;
        Color color = target.ShownColor;
        json.Key("position").Floats(position.x, position.y, position.z);
        json.Key("rotation").Floats(rotation.x, rotation.y, rotation.z, rotation.w);
        json.Key("scale").Floats(scale.x, scale.y, scale.z);
        json.Key("color").Floats(color.r, color.g, color.b, color.a);
        json.Key("text").Value(target.ShownText);
        if (!target.transform.HasChangedParent) return;
        GameObject? parent = target.transform.Parent?.gameObject;
        json.Key("parent").Value(parent is null ? "(none)" : names.GetValueOrDefault(parent, parent.name));
    }
}
