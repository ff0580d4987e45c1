// Many effects do their work on the script's own fields, which the scene does not show. Each frame
// reports the fields whose value, as JSON, differs from the frame before.
using System;
using System.Linq;
using System.Reflection;

namespace Host;

internal sealed class FieldChanges
{
    readonly object? script;
    readonly FieldInfo[] fields;
    readonly string[] before;
    readonly Json scratch = new();
    bool hasWritten;

    public FieldChanges(object? script)
    {
        this.script = script;

        // A field that hides a base class's field of the same name takes its place.
        fields = script == null ? [] :
            [.. Slot.FieldsOf(script.GetType()).GroupBy(Slot.NameOf).Select(same => same.Last())];
        before = Array.ConvertAll(fields, Read);
    }

    /// <summary>Whether the last Write had a new plain value. To fetch a component changes nothing.</summary>
    public bool HasChanged { get; private set; }

    /// <summary>
    /// Writes the key "script", if anything has changed, and the first time "script_at_start".
    /// </summary>
    public void Write(Json json)
    {
        if (!hasWritten && fields.Length > 0)
        {
            json.Key("script_at_start").BeginObject();
            for (int i = 0; i < fields.Length; i++) json.Key(Slot.NameOf(fields[i])).Raw(before[i]);
            json.EndObject();
        }
        hasWritten = true;

        bool isOpen = HasChanged = false;
        for (int i = 0; i < fields.Length; i++)
        {
            string now = Read(fields[i]);
            if (now == before[i]) continue;
            if (!isOpen) json.Key("script").BeginObject();
            isOpen = true;
            HasChanged |= now[0] != '{' && before[i][0] != '{';
            json.Key(Slot.NameOf(fields[i])).Raw(before[i] = now);
        }
        if (isOpen) json.EndObject();
    }

    string Read(FieldInfo field) =>
        Values.Write(scratch, field.GetValue(script), field.FieldType).Take();
}
