// The saved values that are for no field of a script, but describe whole objects. Their names begin
// with @, as no field's can: "@assets[0].speed". A member with an @ is for the host itself.

namespace Host;

internal sealed class SavedTable(Dictionary<string, string> values)
{
    readonly ILookup<string, KeyValuePair<string, string>> byObject =
        values.Where(value => IsFor(value.Key)).ToLookup(value => value.Key.Split('.')[0]);

    public static bool IsFor(string path) => path.StartsWith('@');

    public bool Has(string path) => values.ContainsKey(path);

    /// <summary>The values of one object, by their paths within it. Empty if there is no such object.</summary>
    public Dictionary<string, string> Row(string name) =>
        byObject[name].ToDictionary(value => value.Key[Math.Min(name.Length + 1, value.Key.Length)..], value => value.Value);

    public IEnumerable<Dictionary<string, string>> Rows(string list) =>
        Enumerable.Range(0, int.MaxValue).Select(index => Row($"{list}[{index}]")).TakeWhile(row => row.Count > 0);

    /// <summary>A value that fits nothing gets a notice: a trace may have been saved before a field was renamed.</summary>
    public static void Assign(Dictionary<string, string> row, UnityEngine.Object target, string name, Inspector inspector)
    {
        var slot = new Slot(name, typeof(object), () => target, _ => { });
        foreach ((string path, string text) in row.Where(value => !IsFor(value.Key)).OrderBy(value => value.Key.Length))
        {
            try
            {
                ValuePath.Assign(slot, $"{name}.{path}", text, inspector);
            }
            catch (UserError)
            {
                inspector.Misfits.Add($"{name}.{ValuePath.Head(path)}");
            }
        }
    }
}
