// How some code uses each field, in the order in which its instructions stand.

namespace Host;

internal sealed class FieldUses
{
    readonly HashSet<FieldInfo> read = [];
    readonly HashSet<FieldInfo> written = [];
    readonly HashSet<FieldInfo> addressed = [];

    /// <summary>The fields that are assigned before anything reads them: always, or under a condition.</summary>
    readonly Dictionary<FieldInfo, bool> isAlwaysAssigned = [];

    public IEnumerable<FieldInfo> Read => read;

    /// <summary>The fields of objects that this code relies on some other code to assign.</summary>
    public IEnumerable<FieldInfo> OnlyRead => read.Except(written).Where(one => !one.IsStatic);

    public bool Reads(FieldInfo field) => read.Contains(field);
    public bool Writes(FieldInfo field) => written.Contains(field);
    public bool AssignsFirst(FieldInfo field) => isAlwaysAssigned.ContainsKey(field);
    public bool AlwaysAssignsFirst(FieldInfo field) => isAlwaysAssigned.GetValueOrDefault(field);

    /// <summary>Also if it may assign a part of a struct, or add to a collection.</summary>
    public bool MayChange(FieldInfo field) => Writes(field) || addressed.Contains(field)
        || (Reads(field) && field.FieldType.Namespace?.StartsWith("System.Collections", StringComparison.Ordinal) == true)
        || (Reads(field) && field.FieldType.IsArray);

    public void Add(FieldInfo field, OpCode code, bool isCertain)
    {
        // The address of a struct is taken to read a part of it, and that of a reference for `out`.
        bool isStore = code == OpCodes.Stfld || code == OpCodes.Stsfld
            || (code == OpCodes.Ldflda && !field.FieldType.IsValueType);
        if (isStore && !Reads(field)) isAlwaysAssigned[field] = isCertain || AlwaysAssignsFirst(field);
        if (code == OpCodes.Ldflda || code == OpCodes.Ldsflda) addressed.Add(field);
        (isStore ? written : read).Add(field);
    }
}
