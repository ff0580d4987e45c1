// The scene as a trace records it: the stage object, and every other object under its name. Of the
// others, a record has only those that changed since the record before it.
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;

namespace Host;

internal sealed class SceneRecord
{
    static readonly string Untouched =
        Keys(Vector3.zero, Quaternion.identity, Vector3.one, Color.white, "").Take();

    readonly GameObject stage;
    readonly Dictionary<string, int> namesakes = [];
    Dictionary<GameObject, string> names = [];

    /// <summary>By name, what the last record said of each other object.</summary>
    readonly Dictionary<string, string> written = [];

    /// <summary>Each object as it was last seen, which at first is as the scene was set up.</summary>
    readonly Dictionary<GameObject, string> seen;
    bool isFirst = true;

    public SceneRecord(GameObject stage)
    {
        this.stage = stage;
        seen = World.Objects.ToDictionary(each => each, Keys);
    }

    /// <summary>Whether the last record shows the work of a script. To find an object is no change.</summary>
    public bool HasChanged { get; private set; }

    /// <summary>As of the last record.</summary>
    public string NameOf(GameObject any) => ReferenceEquals(any, stage) ? "self" : names.GetValueOrDefault(any, any.name);

    public static void Write(Json json, GameObject stage) => new SceneRecord(stage).Write(json);

    public void Write(Json json)
    {
        HasChanged = false;
        bool areNamesStale = isFirst || Changes.AreNamesStale;
        isFirst = false;
        List<GameObject> noted = Changes.Take().FindAll(each => !each.IsDestroyed);
        IEnumerable<GameObject> toLookAt = areNamesStale ? NameAll() : NameNew(noted);

        json.Key("scene").BeginObject().Raw(Look(stage));
        var changes = new Json().BeginObject();
        foreach (GameObject other in toLookAt.Concat(WithDescendants(noted)).Where(names.ContainsKey))
        {
            string keys = Look(other) + (other.IsGiven ? "" : ",\"made\":true");
            if (written.GetValueOrDefault(names[other]) == keys) continue;
            changes.Key(names[other]).BeginObject().Raw(written[names[other]] = keys).EndObject();
        }
        foreach (string gone in areNamesStale ? written.Keys.Except(names.Values).ToList() : [])
        {
            HasChanged |= written.Remove(gone);
            changes.Key(gone).Null();
        }
        if (names.Count > 0) json.Key("changed_objects").Raw(changes.EndObject().Take());
        json.EndObject();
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

    string Look(GameObject target)
    {
        string keys = Keys(target);
        HasChanged |= keys != (seen.GetValueOrDefault(target) ?? (target.IsGiven ? Untouched : null));
        return seen[target] = keys;
    }

    string Keys(GameObject target)
    {
        Transform at = target.transform;
        Json json = Keys(at.position, at.rotation, at.localScale, target.ShownColor, target.ShownText);
        if (!at.HasChangedParent) return json.Take();
        GameObject? parent = at.Parent?.gameObject;
        return json.Key("parent").Value(parent is null ? "(none)" : NameOf(parent)).Take();
    }

    static Json Keys(Vector3 position, Quaternion rotation, Vector3 scale, Color color, string text) => new Json()
        .Key("position").Floats(position.x, position.y, position.z)
        .Key("rotation").Floats(rotation.x, rotation.y, rotation.z, rotation.w)
        .Key("scale").Floats(scale.x, scale.y, scale.z)
        .Key("color").Floats(color.r, color.g, color.b, color.a)
        .Key("text").Value(text);
}
