// A trace has one colour and one text for an object: those that any of its components was last
// given. If two components give it one, each hides the other's, and the trace must say so.
namespace UnityEngine;

public sealed partial class GameObject
{
    /// <summary>Stands for all materials, which take each other's place on one renderer.</summary>
    internal static readonly object AnyMaterial = new();

    object? colorSource;
    object? textSource;

    internal Color ShownColor { get; private set; } = Color.white;
    internal string ShownText { get; private set; } = "";

    /// <summary>The source is a component, or AnyMaterial.</summary>
    internal void ShowColor(object source, Color color)
    {
        NoteSource(ref colorSource, source, "color");
        Changes.Note(this);
        ShownColor = color;
    }

    internal void ShowAlpha(Component source, float alpha) =>
        ShowColor(source, ShownColor with { a = alpha });

    internal string ShowText(Component source, string text)
    {
        NoteSource(ref textSource, source, "text");
        Changes.Note(this);
        return ShownText = text;
    }

    void NoteSource(ref object? last, object source, string what)
    {
        if (ReferenceEquals(last, source) || Journal.IsSilent) return;
        if (last is not null) ReportMasking(last, source, what);
        last = source;
    }

    void ReportMasking(object one, object other, string what)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        string[] names = [NameOf(one), NameOf(other)];
        Array.Sort(names, StringComparer.Ordinal);
        Journal.NotRecorded($"{LogName} has one {what} in a trace, so that of its {names[0]} "
            + $"and that of its {names[1]} hide each other", aspect: what);
    }

    static string NameOf(object source) => source is Component ? source.GetType().Name : "material";
}
