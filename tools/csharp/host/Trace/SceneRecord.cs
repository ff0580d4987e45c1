// The scene as a trace records it: the stage object, and every other object under its name.
using System.Collections.Generic;
using StandIn;
using UnityEngine;

namespace Host;

internal static class SceneRecord
{
    public static void Write(Json json, GameObject stage)
    {
        WriteKeys(json.Key("scene").BeginObject(), stage);

        Dictionary<string, int>? namesakes = null;
        foreach (GameObject other in World.Objects)
        {
            if (ReferenceEquals(other, stage)) continue;
            if (namesakes == null) json.Key("objects").BeginObject();
            namesakes ??= [];

            string name = other.name ?? "";
            int nth = namesakes[name] = namesakes.GetValueOrDefault(name) + 1;
            WriteKeys(json.Key(nth == 1 ? name : $"{name}#{nth}").BeginObject(), other);
            json.EndObject();
        }
        if (namesakes != null) json.EndObject();
        json.EndObject();
    }

    static void WriteKeys(Json json, GameObject target)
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
    }
}
