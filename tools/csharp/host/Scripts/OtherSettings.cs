// The --set values whose name begins with neither a field of the script nor a parameter:
//
//   transform.position, Light.intensity    a component of the stage object
//   objects.Door.position                  an object that a search will find
//   Scoreboard.points                      a static field, or that field of every Scoreboard
//   Animator=null                          no component of that class is made up
using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;

namespace Host;

internal sealed class OtherSettings(MonoBehaviour script, Type scriptType, Inspector inspector)
{
    readonly List<(Type Class, string Path, string Text)> forScripts = [];
    readonly HashSet<string> applied = [];

    /// <summary>Those for a class of which the scene has had no script.</summary>
    public IEnumerable<string> Unused => forScripts.Select(setting => setting.Path).Except(applied);

    /// <summary>One of the stand-in's, or else one of the project's.</summary>
    public static Type? ClassNamed(string name, Type scriptType) =>
        Array.Find(typeof(Component).Assembly.GetExportedTypes(),
            type => type.Name == name && type.IsSubclassOf(typeof(Component)))
        ?? Array.Find(scriptType.Assembly.GetTypes(), type => type.Name == name && !type.ContainsGenericParameters);

    /// <summary>False if the path has none of these forms.</summary>
    public bool TryAssign(string path, string text)
    {
        string head = ValuePath.Head(path);
        string next = ValuePath.Head(path[Math.Min(head.Length + 1, path.Length)..]);
        Type? type = head == "transform" ? typeof(Transform) : ClassNamed(head, scriptType);
        if (head == path)
        {
            if (text != "null" || type == typeof(Transform) || type?.IsSubclassOf(typeof(Component)) != true) return false;
            World.Absent.Add(type);
        }
        else if (head == SettingPaths.ByName)
        {
            if (!World.Objects.Exists(each => each.name == next)) World.Unclaimed[next] = GameObject.FindOrMake(next);
            AssignWithin(GameObject.FindOrMake(next), $"{head}.{next}", path, text);
        }
        else if (type == null) return false;
        else if (!Slot.IsUsers(type)) AssignWithin(script.GetComponent(type), head, path, text);
        else if (Slot.Find(type, owner: null, next) is { } shared)
        {
            ValuePath.Assign(shared with { Name = $"{head}.{next}" }, path, text, inspector);
        }
        else
        {
            forScripts.Add((type, path, text));
            foreach (Component present in World.Objects.SelectMany(each => each.Components).ToList())
            {
                ApplyTo(present, forScripts[^1]);
            }
        }
        return true;
    }

    /// <summary>Call it for each script that joins the scene later.</summary>
    public void ApplyTo(MonoBehaviour other) => forScripts.ForEach(setting => ApplyTo(other, setting));

    void ApplyTo(Component other, (Type Class, string Path, string Text) setting)
    {
        if (!setting.Class.IsInstanceOfType(other)) return;
        using var silence = new Journal.Silence();
        applied.Add(setting.Path);
        AssignWithin(other, setting.Class.Name, setting.Path, setting.Text);
    }

    void AssignWithin(UnityEngine.Object? owner, string name, string path, string text) =>
        ValuePath.Assign(new Slot(name, typeof(object), () => owner, _ => { }), path, text, inspector);
}
