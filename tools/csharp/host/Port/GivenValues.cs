// The values in a Handover. A node has one key that says what it is, or none for a value that a port
// cannot be given. tools/entry/given.hpp is the other side.
using UnityEngine.Events;
using Object = UnityEngine.Object;

namespace Host;

internal sealed class GivenValues
{
    /// <summary>The stand-in's fields that hold a property of another name.</summary>
    static readonly Dictionary<string, string> PropertyNames = new()
    {
        ["tint"] = "color",
        ["Tint"] = "color",
        ["opacity"] = "alpha",
        ["position"] = "value",
        ["state"] = "isOn",
        ["given"] = "length",
        ["givenTag"] = "tag",
        ["shown"] = "material",
    };

    readonly List<Object> assets = [];

    /// <summary>The objects that are being written, so that a ring of them ends.</summary>
    readonly List<object> open = [];

    public static float[]? PartsOf(object value) => value switch
    {
        Vector2 v => [v.x, v.y],
        Vector3 v => [v.x, v.y, v.z],
        Quaternion q => [q.x, q.y, q.z, q.w],
        Color c => [c.r, c.g, c.b, c.a],
        Color32 c => [c.r, c.g, c.b, c.a],
        _ => null,
    };

    public Node Of(object? value) => value switch
    {
        null => new Node { ["null"] = true },
        string or KeyCode => new Node { ["text"] = value.ToString() },
        bool truth => new Node { ["number"] = truth ? "1" : "0" },
        Enum or IConvertible => new Node { ["number"] = Constants.Of(value) },
        Keyframe key => Of(new[] { key.time, key.value, key.inTangent, key.outTangent, key.inWeight, key.outWeight, (float)key.weightedMode }),
        _ when PartsOf(value) is { } parts => Of(parts),
        IList items => new Node { ["items"] = items.Cast<object?>().Select(Of).ToList() },
        AnimationCurve curve => Of(new object[] { curve.keys, curve.preWrapMode, curve.postWrapMode }),
        UnityEventBase raised => Of(raised.Name),
        Delegate { Target: Callback callback } => Of(callback.Name),
        GameObject whole => new Node { ["object"] = World.Objects.IndexOf(whole) },
        Component part => new Node { ["object"] = World.Objects.IndexOf(part.gameObject), ["kind"] = part.GetType().Name },
        Object asset => OfAsset(asset),
        _ when Slot.IsUsers(value.GetType()) && !open.Contains(value) =>
            new Node { ["fields"] = OfFields(value, Slot.FieldsOf(value.GetType())) },
        _ => new Node(),
    };

    public Node OfFields(object owner, IEnumerable<FieldInfo> fields)
    {
        var node = new Node();
        open.Add(owner);
        foreach (FieldInfo field in fields) node[Slot.NameOf(field)] = Of(field.GetValue(owner));
        open.RemoveAt(open.Count - 1);
        return node;
    }

    /// <summary>Those that the stand-in keeps for one of Unity's own objects.</summary>
    public Node PropertiesOf(Object owner)
    {
        var node = new Node();
        for (Type type = owner.GetType(); type != typeof(Object) && type != typeof(Component); type = type.BaseType!)
        {
            foreach (FieldInfo field in Slot.IsUsers(type) ? [] : Values.FieldsOf(type))
            {
                string? name = field.Name.StartsWith('<') ? Slot.NameOf(field) : PropertyNames.GetValueOrDefault(field.Name);
                if (name is null or "transform" || field.GetValue(owner) is not { } value) continue;
                node[name] = Of(value);
            }
        }
        return node;
    }

    Node OfAsset(Object asset)
    {
        int index = assets.FindIndex(known => ReferenceEquals(known, asset));
        if (index >= 0) return new Node { ["asset"] = index };
        assets.Add(asset);
        return new Node
        {
            ["asset"] = assets.Count - 1,
            ["kind"] = asset.GetType().Name,
            ["name"] = asset.name,
            ["properties"] = PropertiesOf(asset),
            ["shown_on"] = (asset as Material)?.ShownOn.Select(each => World.Objects.IndexOf(each)).ToList(),
            ["own_copy"] = (asset as Material)?.Owner is not null,
        };
    }
}
