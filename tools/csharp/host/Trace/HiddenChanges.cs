// A trace records the plain fields of one script. A script can also do its work on the items of a
// list, on an argument, on a static field, or on another script. Those are watched here, and when
// one changes, the verdict is told that it was not recorded.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;

namespace Host;

internal sealed class HiddenChanges
{
    /// <summary>The complaint is made once Read gives something other than Before.</summary>
    sealed record Watched(string Complaint, Func<object?> Read, int? Before);

    /// <summary>The word with which --ignore accepts a gap in what a script holds.</summary>
    public const string Aspect = "fields";

    /// <summary>A script may make copies without end, and each would be looked at in every frame.</summary>
    const int MostOfAClass = 16;

    readonly List<Watched> watched = [];
    readonly Dictionary<Type, int> watchedOfClass = [];

    /// <summary>Call it once the scene is set up. The script is null for a static class.</summary>
    public HiddenChanges(Assembly assembly, object? script)
    {
        if (script != null) WatchInsidesOfFields(script);
        foreach (Type type in assembly.GetTypes()) WatchStaticFields(type);
        foreach (MonoBehaviour other in
            World.Objects.SelectMany(owner => owner.Components).OfType<MonoBehaviour>())
        {
            if (!ReferenceEquals(other, script)) WatchOtherScript(other);
        }
        World.Inspect += WatchOtherScript;
    }

    /// <summary>Call it after each frame.</summary>
    public void Report() => watched.RemoveAll(one =>
    {
        int? now = Fingerprint.Of(one.Read());
        if (now != null && now == one.Before) return false;
        Replies.NotRecorded(one.Complaint, Aspect);
        return true;
    });

    public void WatchArgument(string name, object? value) =>
        Watch($"what the argument {name} holds is not recorded", () => value);

    void WatchInsidesOfFields(object script)
    {
        foreach (FieldInfo field in Slot.FieldsOf(script.GetType()))
        {
            Watch($"what the field {Slot.NameOf(field)} holds is not recorded", () =>
            {
                object? value = field.GetValue(script);
                bool onlyItsType = Values.Write(new Json(), value, field.FieldType).Take()[0] == '{';
                return onlyItsType ? value : null;
            });
        }
    }

    void WatchStaticFields(Type type)
    {
        if (type.ContainsGenericParameters || Fingerprint.IsGenerated(type)) return;
        // To read a field would run an explicit static constructor before its time.
        bool canRead = type.TypeInitializer == null
            || type.Attributes.HasFlag(TypeAttributes.BeforeFieldInit);
        foreach (FieldInfo field in type.GetFields(ScriptAssembly.Declared & ~BindingFlags.Instance))
        {
            if (field.IsLiteral) continue;
            string complaint = $"the static field {type.Name}.{Slot.NameOf(field)} is not recorded";
            if (canRead) Watch(complaint, () => ReadStatic(field));
            else Replies.NotRecorded(complaint, Aspect);
        }
    }

    void WatchOtherScript(MonoBehaviour other)
    {
        if ((watchedOfClass[other.GetType()] = watchedOfClass.GetValueOrDefault(other.GetType()) + 1) > MostOfAClass)
        {
            Replies.NotRecorded($"the fields of {other.GetType().Name} are not recorded", Aspect);
            return;
        }
        foreach (FieldInfo field in Slot.FieldsOf(other.GetType()))
        {
            Watch($"the field {other.GetType().Name}.{Slot.NameOf(field)} is not recorded",
                () => field.GetValue(other));
        }
    }

    void Watch(string complaint, Func<object?> read) =>
        watched.Add(new Watched(complaint, read, Fingerprint.Of(read())));

    /// <summary>Null if the class's initializers threw, as they will for the script.</summary>
    static object? ReadStatic(FieldInfo field)
    {
        try
        {
            return field.GetValue(null);
        }
        catch (Exception e) when (e is TargetInvocationException or TypeInitializationException)
        {
            return null;
        }
    }
}
