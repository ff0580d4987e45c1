// A field's value as JSON. Plain data is written out; any other object is only its type, because an
// address would differ from run to run.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using UnityEngine;

namespace Host;

internal static class Values
{
    const string ThreadField = "<>l__initialThreadId";
    const string ListIndexField = "_index";

    static readonly Dictionary<Type, FieldInfo[]> fieldsByType = [];

    /// <summary>The instance fields that a type declares, in order.</summary>
    public static FieldInfo[] FieldsOf(Type type)
    {
        if (fieldsByType.TryGetValue(type, out FieldInfo[]? known)) return known;
        FieldInfo[] fields = type.GetFields(ScriptAssembly.Declared & ~BindingFlags.Static);
        Array.Sort(fields, (a, b) => a.MetadataToken - b.MetadataToken);
        return fieldsByType[type] = fields;
    }

    /// <summary>Those of its base classes come first.</summary>
    public static IEnumerable<FieldInfo> DeclaredAndInherited(Type? type) =>
        type == null ? [] : DeclaredAndInherited(type.BaseType).Concat(FieldsOf(type));

    /// <summary>The declared type tells a number from a box that holds one.</summary>
    public static Json Write(Json json, object? value, Type declared) => value switch
    {
        null => json.Null(),
        string text => json.Value(text),
        _ when !declared.IsValueType => WriteType(json, value),
        bool truth => json.Value(truth),
        char letter => json.Value((long)letter),
        float number => json.Value(number),
        double number => json.Value(number),
        Enum => json.Value(value.ToString()),
        sbyte or byte or short or ushort or int or uint or long or ulong or decimal =>
            json.Raw(Convert.ToString(value, CultureInfo.InvariantCulture)!),
        Vector2 v => json.Floats(v.x, v.y),
        Vector3 v => json.Floats(v.x, v.y, v.z),
        Quaternion q => json.Floats(q.x, q.y, q.z, q.w),
        Color c => json.Floats(c.r, c.g, c.b, c.a),
        _ => WriteType(json, value),
    };

    /// <summary>A field, then the parts of it that hold a coroutine's state, as "a.b".</summary>
    public static void WriteExpanded(Json json, FieldInfo field, object owner)
    {
        if (WriteField(json, field.Name, field, owner) is not { } value) return;

        Type type = value.GetType();
        bool isGenerated = type.Name.StartsWith('<');
        bool isListEnumerator =
            type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>.Enumerator);
        if (!isGenerated && !isListEnumerator) return;

        foreach (FieldInfo part in FieldsOf(type))
        {
            if (isGenerated || part.Name == ListIndexField)
            {
                WriteField(json, $"{field.Name}.{part.Name}", part, value);
            }
        }
    }

    static object? WriteField(Json json, string key, FieldInfo field, object owner)
    {
        object? value = field.GetValue(owner);
        if (field.Name == ThreadField && Equals(value, Environment.CurrentManagedThreadId))
        {
            value = 1;
        }
        Write(json.Key(key), value, field.FieldType);
        return value;
    }

    static Json WriteType(Json json, object value) =>
        json.BeginObject().Key("type").Value(TypeNames.Of(value.GetType())).EndObject();
}
