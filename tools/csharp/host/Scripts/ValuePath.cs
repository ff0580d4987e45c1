// The left side of a --set: a name, then any number of ".member" and "[index]". Each part is read,
// changed and written back, so a path may lead through structs as well as objects.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Host;

internal static class ValuePath
{
    public static string Head(string path) => path.Split('.', '[')[0];

    /// <summary>The path begins with the slot's name.</summary>
    public static void Assign(Slot slot, string path, string text, Inspector inspector)
    {
        try
        {
            Assign(slot, path, slot.Name.Length, text, inspector);
        }
        catch (Exception e) when (e is FormatException or ArgumentException)
        {
            throw new UserError($"--set {path}={text}: {e.Message}");
        }
        catch (TargetInvocationException e)
        {
            string cause = e.GetBaseException().Message;
            throw new UserError($"--set {path}={text}: the script threw: {cause}");
        }
    }

    static void Assign(Slot slot, string path, int at, string text, Inspector inspector)
    {
        string name = path[..at];
        if (at == path.Length)
        {
            slot.Set(new ValueParser(inspector, name).Parse(slot.Type, text));
            return;
        }

        object? before = slot.Get();
        object owner = before ?? inspector.Make(slot.Type, name)
            ?? throw new FormatException($"{name} is null, and one cannot be made");
        int end = path.IndexOfAny(['.', '['], at + 1) is >= 0 and int next ? next : path.Length;
        if (owner is IList list && Lists.ElementOf(owner.GetType()) != null && path[at..] == ".Count")
        {
            slot.Set(int.TryParse(text, out int count) && count is >= 0 and <= Lists.Longest
                ? Resized(list, count, name, inspector)
                : throw new FormatException($"a list holds from 0 to {Lists.Longest} items"));
            return;
        }
        Slot part = path[at] == '['
            ? Element(ref owner, path[at..end], name, inspector)
            : Member(owner, path[(at + 1)..end], name, inspector);

        Assign(part, path, end, text, inspector);
        if (slot.Type.IsValueType || !ReferenceEquals(owner, before)) slot.Set(owner);
    }

    static Slot Member(object owner, string member, string name, Inspector inspector)
    {
        IEnumerable<Slot> slots = Slot.All(owner.GetType(), owner);
        if (((owner as Component)?.gameObject ?? owner as GameObject) is { } target)
        {
            slots = slots.Concat(SceneKeys(target, member, inspector));
        }
        return slots.FirstOrDefault(slot => slot.Name == member)
            ?? throw new FormatException($"{name} has no {member}"
                + Spelling.Hint(member, slots.Select(slot => slot.Name)));
    }

    /// <summary>
    /// Any object or component can be placed by the names that a trace uses, and leads to its
    /// object's other components by the names of their classes.
    /// </summary>
    static IEnumerable<Slot> SceneKeys(GameObject target, string wanted, Inspector inspector)
    {
        foreach (Slot slot in Slot.All(typeof(Transform), target.transform))
        {
            yield return slot;
            if (slot.Name == "localScale") yield return slot with { Name = "scale" };
        }
        Transform parent = target.transform;
        yield return new Slot("children", typeof(Transform[]), () => parent.GivenChildren,
            children => parent.GivenChildren = (Transform[]?)children ?? []);
        if (typeof(RectTransform).GetProperty(wanted) != null
            && Slot.Find(typeof(RectTransform), target.RequireRectTransform(), wanted) is { } ofRectangle)
        {
            yield return ofRectangle;
        }
        if (OtherSettings.ClassNamed(wanted, inspector.ScriptType) is { } type && type.IsSubclassOf(typeof(Component)))
        {
            yield return new Slot(wanted, type, () => target.GetComponent(type),
                _ => throw new FormatException($"set its members one by one, or write --set {wanted}=null"));
        }
    }

    /// <summary>A list that is too short is replaced by a longer one.</summary>
    static Slot Element(ref object owner, string brackets, string name, Inspector inspector)
    {
        if (owner is not IList list || Lists.ElementOf(owner.GetType()) is not { } type)
        {
            throw new FormatException($"{name} is not an array or a list");
        }
        if (!brackets.EndsWith(']') || !int.TryParse(brackets[1..^1], out int index)
            || index is < 0 or >= Lists.Longest)
        {
            throw new FormatException($"{brackets} is not an index from 0 to {Lists.Longest - 1}");
        }

        if (index >= list.Count) owner = list = Resized(list, index + 1, name, inspector);
        return new Slot(brackets, type, () => list[index], value => list[index] = value);
    }

    static IList Resized(IList list, int count, string name, Inspector inspector) => Lists.Make(list.GetType(),
    [
        .. Enumerable.Range(0, count).Select(i => i < list.Count ? list[i] : inspector.Make(Lists.ElementOf(list.GetType())!, $"{name}[{i}]")),
    ]);
}
