// The parents and children that a prefab or a scene gives the stage object. They come as saved values:
//
//   @family[2].name, .localPosition, …     as for any object
//   @family[2].@parent=0                   a parent comes before its children, and those are in order
//   @family[2].@self=true                  it is the stage object
//   @family[2].@complete=true              it has no children but those that are listed
//   @family.whole=true                     the first has no parent

namespace Host;

internal sealed class SavedFamily(SavedTable table)
{
    const string Name = "@family";

    /// <summary>The stage's local values then take the place of these, which are for a port that has no parents.</summary>
    public bool Replaces(string path) => path is "transform.position" or "transform.rotation"
        && table.Rows(Name).Any(row => row.ContainsKey("@self") && row.ContainsKey("@parent"));

    /// <summary>Without `takesChildren`, the stage's own are left out.</summary>
    public void Build(GameObject stage, Inspector inspector, bool takesChildren)
    {
        List<GameObject?> family = [];
        foreach (Dictionary<string, string> row in table.Rows(Name))
        {
            bool hasParent = int.TryParse(row.GetValueOrDefault("@parent"), out int index);
            GameObject? parent = hasParent ? family.ElementAtOrDefault(index) : null;
            if (hasParent && (parent is null || (parent.IsStage && !takesChildren)))
            {
                family.Add(null);
                continue;
            }
            GameObject member = row.ContainsKey("@self") ? stage : new GameObject { IsGiven = true };
            Placement place = member.transform.Placement;
            if (parent is not null) member.transform.SetParent(parent.transform, worldPositionStays: false);
            place.GivenParent = parent?.transform.Placement;
            place.IsParentSettled |= table.Has($"{Name}.whole");
            place.AreChildrenKnown = place.AreChildrenSaved = row.ContainsKey("@complete") && (takesChildren || !member.IsStage);
            SavedTable.Assign(row, member, $"{Name}[{family.Count}]", inspector);
            family.Add(member);
        }
    }
}
