// The scene as a trace records it: the stage object, and every other object under its name. Of the
// others, a record has only those that changed since the record before it.
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;

namespace Host;

internal sealed class SceneRecord
{
    static readonly Json Untouched = Json.Of(Keys(Vector3.zero, Quaternion.identity, Vector3.one, Color.white, ""));

    readonly GameObject stage;
    readonly Dictionary<string, int> namesakes = [];
    Dictionary<GameObject, string> names = [];

    /// <summary>By name, what the last record said of each other object.</summary>
    readonly Dictionary<string, Json> written = [];

    /// <summary>Each object as it was last seen, which at first is as the scene was set up.</summary>
    readonly Dictionary<GameObject, Json> seen;
    bool isFirst = true;

    public SceneRecord(GameObject stage)
    {
        this.stage = stage;
        seen = World.Objects.ToDictionary(each => each, each => Json.Of(Keys(each)));
    }

    /// <summary>Whether the last record shows the work of a script. To find an object is no change.</summary>
    public bool HasChanged { get; private set; }

    /// <summary>As of the last record.</summary>
    public string NameOf(GameObject any) => ReferenceEquals(any, stage) ? "self" : names.GetValueOrDefault(any, any.name);

    public Node Record()
    {
        HasChanged = false;
        bool areNamesStale = isFirst || Changes.AreNamesStale;
        isFirst = false;
        List<GameObject> noted = Changes.Take().FindAll(each => !each.IsDestroyed);
        IEnumerable<GameObject> toLookAt = areNamesStale ? NameAll() : NameNew(noted);

        Node scene = Look(stage);
        Dictionary<string, object?> changes = [];
        foreach (GameObject other in toLookAt.Concat(WithDescendants(noted)).Where(names.ContainsKey))
        {
            Json keys = Json.Of(Look(other).With("made", other.IsGiven ? null : true));
            if (written.GetValueOrDefault(names[other]) != keys) changes[names[other]] = written[names[other]] = keys;
        }
        foreach (string gone in areNamesStale ? written.Keys.Except(names.Values).ToList() : [])
        {
            HasChanged |= written.Remove(gone);
            changes[gone] = null;
        }
        return scene.With("changed_objects", names.Count > 0 ? changes : null);
    }

    /// <summary>Gives those whose name, or whose parent's, may not be what it was.</summary>
    List<GameObject> NameAll()
    {
        Dictionary<GameObject, string> before = names;
        names = [];
        namesakes.Clear();
        foreach (GameObject gone in before.Keys.Where(each => each.IsDestroyed)) seen.Remove(gone);
        return NameNew(World.Objects).FindAll(each =>
            names[each] != before.GetValueOrDefault(each) || each.transform.HasChangedParent);
    }

    /// <summary>A second Cube is Cube#2.</summary>
    List<GameObject> NameNew(List<GameObject> oldestFirst)
    {
        List<GameObject> added = oldestFirst.FindAll(each => !ReferenceEquals(each, stage) && !names.ContainsKey(each));
        foreach (GameObject other in added)
        {
            string name = other.name ?? "";
            int nth = namesakes[name] = namesakes.GetValueOrDefault(name) + 1;
            names[other] = nth == 1 ? name : $"{name}#{nth}";
            other.IsInTrace = true;
        }
        return added;
    }

    /// <summary>An object moves with its parent.</summary>
    static IEnumerable<GameObject> WithDescendants(List<GameObject> objects)
    {
        var pending = new Queue<GameObject>(objects);
        var found = new HashSet<GameObject>();
        while (pending.TryDequeue(out GameObject? next))
        {
            if (!found.Add(next)) continue;
            yield return next;
            foreach (Transform child in next.transform.Children) pending.Enqueue(child.gameObject);
        }
    }

    Node Look(GameObject target)
    {
        Node keys = Keys(target);
        Json? before = seen.GetValueOrDefault(target) ?? (target.IsGiven ? Untouched : null);
        HasChanged |= before != (seen[target] = Json.Of(keys));
        return keys;
    }

    Node Keys(GameObject target)
    {
        Transform at = target.transform;
        return Keys(at.position, at.rotation, at.localScale, target.ShownColor, target.ShownText)
            .With("parent", !at.HasChangedParent ? null : at.Parent is null ? "(none)" : NameOf(at.Parent.gameObject));
    }

    static Node Keys(Vector3 position, Quaternion rotation, Vector3 scale, Color color, string text) => new Node()
        .With("position", Values.ToJson(position, typeof(Vector3)))
        .With("rotation", Values.ToJson(rotation, typeof(Quaternion)))
        .With("scale", Values.ToJson(scale, typeof(Vector3)))
        .With("color", Values.ToJson(color, typeof(Color)))
        .With("text", text);
}
