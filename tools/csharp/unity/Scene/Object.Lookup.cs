// Object's static methods that search the scene or add to it.
using System;
using System.Linq;
using StandIn;

namespace UnityEngine;

public enum FindObjectsSortMode { None, InstanceID }

public partial class Object
{
    public static void DontDestroyOnLoad(Object target) =>
        Journal.Log($"DontDestroyOnLoad({target.LogName})");

    /// <summary>If the scene never had one, one is made on an object of its own.</summary>
    public static T FindObjectOfType<T>(bool includeInactive = false) where T : Object =>
        (T)FindObjectOfType(typeof(T))!;

    public static Object? FindObjectOfType(Type type)
    {
        foreach (GameObject candidate in World.Objects)
        {
            if (candidate.FindComponent(type) is { } found) return found;
        }
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        if (Graveyard.Components.Any(type.IsAssignableFrom)) return null;
        return GameObject.MakeForSearch(type.Name).GetComponent(type);
    }

    public static T FindFirstObjectByType<T>() where T : Object => FindObjectOfType<T>();

    public static T FindAnyObjectByType<T>() where T : Object => FindObjectOfType<T>();

    public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object =>
        FindObjectsOfType<T>();

    public static T[] FindObjectsOfType<T>(bool includeInactive = false) where T : Object
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        FindObjectOfType<T>();
        var found = new System.Collections.Generic.List<T>();
        foreach (GameObject candidate in World.Objects)
        {
            if (candidate.FindComponent(typeof(T)) is T component) found.Add(component);
        }
        return [.. found];
    }

    public static T Instantiate<T>(
        T original, Transform? parent = null, bool worldPositionStays = false) where T : Object
    {
        RequireOriginal(original);
        Journal.Log($"Instantiate({original})");
        return Copy(original, parent, worldPositionStays);
    }

    public static T Instantiate<T>(
        T original, Vector3 position, Quaternion rotation, Transform? parent = null)
        where T : Object
    {
        RequireOriginal(original);
        Journal.Log($"Instantiate({original}, {position}, {rotation})");
        T copy = Copy(original, parent, worldPositionStays: false);
        OwnerOf(copy)?.transform.SetPositionAndRotation(position, rotation);
        return copy;
    }

    internal virtual Object CopyAsset() => (Object)MemberwiseClone();

    static void RequireOriginal(Object? original)
    {
        if (!original) throw new ArgumentException("Instantiate was given null");
    }

    static GameObject? OwnerOf(Object target) =>
        target as GameObject ?? (target as Component)?.gameObject;

    /// <summary>A prefab's parts are unknown, so its copy has only its transform.</summary>
    static T Copy<T>(T original, Transform? parent, bool worldPositionStays) where T : Object
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        if (OwnerOf(original) is not { } source) return (T)original.CopyAsset();

        Journal.Notice($"Instantiate gives an empty object: {source}'s components are not copied");
        var copy = new GameObject(source.name + "(Clone)");
        copy.transform.SetLocalPositionAndRotation(
            source.transform.localPosition, source.transform.localRotation);
        copy.transform.localScale = source.transform.localScale;
        if (worldPositionStays) copy.transform.SetParent(source.transform.Parent, false);
        copy.transform.SetParent(parent, worldPositionStays);
        return (T)(original is GameObject ? copy : (Object)copy.GetComponent(original.GetType())!);
    }
}

public class ScriptableObject : Object
{
    public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
}
