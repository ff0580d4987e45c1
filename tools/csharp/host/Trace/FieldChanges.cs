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
    readonly Json[] before;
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
    public void Write(Node frame)
    {
        (Node atStart, Node changed) = (new(), new());
        HasChanged = false;
        for (int i = 0; i < fields.Length; i++)
        {
            if (!hasWritten) atStart[Slot.NameOf(fields[i])] = before[i];
            Json now = Read(fields[i]);
            if (now == before[i]) continue;
            HasChanged |= now.Text[0] != '{' && before[i].Text[0] != '{';
            changed[Slot.NameOf(fields[i])] = before[i] = now;
        }
        hasWritten = true;
        if (atStart.Entries.Count > 0) frame["script_at_start"] = atStart;
        if (changed.Entries.Count > 0) frame["script"] = changed;
    }

    Json Read(FieldInfo field) => Values.ToJson(field.GetValue(script), field.FieldType);
}
