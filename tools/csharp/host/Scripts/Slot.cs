// A named place that holds a value: a field, a property, an element or an argument.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Host;

internal sealed record Slot(string Name, Type Type, Func<object?> Get, Action<object?> Set)
{
    /// <summary>The instance fields that the user's code declares, a base class's first.</summary>
    public static IEnumerable<FieldInfo> FieldsOf(Type type) =>
        IsUsers(type) ? FieldsOf(type.BaseType!).Concat(Values.FieldsOf(type)) : [];

    /// <summary>An auto-property's field goes by the name of the property.</summary>
    public static string NameOf(FieldInfo field) =>
        field.Name.StartsWith('<') ? field.Name[1..field.Name.IndexOf('>')] : field.Name;

    /// <summary>`fields` has those of a base class first. One that a subclass hides is called "base.speed".</summary>
    public static IEnumerable<(string Name, FieldInfo Field)> Named(IEnumerable<FieldInfo> fields) => fields
        .Reverse().GroupBy(NameOf).SelectMany(namesakes => namesakes.Select((field, hiddenBy) =>
            (string.Concat(Enumerable.Repeat("base.", hiddenBy)) + namesakes.Key, field)));

    /// <summary>
    /// What can be assigned: all of a user's class, and what is public of Unity's.
    /// </summary>
    public static IEnumerable<Slot> All(Type type, object? owner)
    {
        for (Type? at = type; at != null; at = at.BaseType)
        {
            BindingFlags flags = ScriptAssembly.Declared;
            if (!IsUsers(at)) flags &= ~(BindingFlags.NonPublic | BindingFlags.Static);
            if (owner == null) flags &= ~BindingFlags.Instance;

            foreach (FieldInfo field in at.GetFields(flags))
            {
                if (field.IsLiteral || (field.IsStatic && field.IsInitOnly)) continue;
                yield return new(NameOf(field), field.FieldType,
                    () => field.GetValue(owner), value => field.SetValue(owner, value));
            }
            foreach (PropertyInfo property in at.GetProperties(flags))
            {
                if (!property.CanRead || property.GetIndexParameters().Length > 0) continue;
                if (!property.CanWrite && property.PropertyType.IsValueType) continue;
                yield return new(property.Name, property.PropertyType,
                    () => property.GetValue(owner), value => property.SetValue(owner, value));
            }
        }
    }

    public static Slot? Find(Type type, object? owner, string name) =>
        All(type, owner).FirstOrDefault(slot => slot.Name == name);

    public static bool IsUsers(Type type) => type.Assembly.GetName().Name is ScriptAssembly.Name or Stubs.AssemblyName;
}
