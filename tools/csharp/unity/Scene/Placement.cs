// What a transform holds. An object's Transform is replaced when the object turns out to need a
// RectTransform, and a script may still hold the old one. So the two share one of these.
namespace UnityEngine;

internal sealed class Placement
{
    public Vector3 Position;
    public Quaternion Rotation = Quaternion.identity;
    public Vector3 Scale = Vector3.one;

    public Transform? Parent;
    public readonly List<Transform> Children = [];

    /// <summary>Whether it is known that the object has a parent, or that it has none.</summary>
    public bool IsParentSettled;

    /// <summary>The parent that the game's scene is taken to have given it.</summary>
    public Placement? GivenParent;

    /// <summary>The names of the children that were destroyed or moved away. Null if none.</summary>
    public HashSet<string>? LostChildren;

    /// <summary>Whether one of those may have been a child in the game's scene. No more are made then.</summary>
    public bool AreChildrenKnown;

    /// <summary>Whether the children were read from a prefab or a scene. Find makes none up then.</summary>
    public bool AreChildrenSaved { get; set; }

    public int InstanceId;
}
