// Arrays and Lists, which Unity's inspector treats alike.
using System;
using System.Collections;
using System.Collections.Generic;

namespace Host;

internal static class Lists
{
    public const int Longest = 10_000;

    /// <summary>Null unless the type is T[], List of T, or an interface of those.</summary>
    public static Type? ElementOf(Type type)
    {
        if (type.IsSZArray) return type.GetElementType();
        if (type.GenericTypeArguments is not [{ IsByRefLike: false } element]) return null;
        return type.IsAssignableFrom(typeof(List<>).MakeGenericType(element)) ? element : null;
    }

    public static IList Make(Type type, object?[] items)
    {
        Type element = ElementOf(type)!;
        var array = Array.CreateInstance(element, items.Length);
        for (int i = 0; i < items.Length; i++) array.SetValue(items[i], i);
        return type.IsArray
            ? array
            : (IList)Activator.CreateInstance(typeof(List<>).MakeGenericType(element), array)!;
    }
}
