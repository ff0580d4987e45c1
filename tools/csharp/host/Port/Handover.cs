// What a C++ port needs in order to run under the same conditions as its script. The host has filled
// in the script's fields, wired its references and chosen when to call what. It writes all that down
// as directions, which tools/entry follows, so that none of those choices is made twice.

namespace Host;

internal sealed class Handover(Stage stage, Subject subject, Scenario scenario)
{
    readonly List<Node> directions = [];
    readonly List<int> waitingFrames = [];
    readonly List<FieldInfo> fetched = [];
    readonly HashSet<Component> known = [];
    readonly SortedSet<string> classes = new(StringComparer.Ordinal);
    readonly GivenValues values = new();
    int knownObjects;
    int? cutOffAt;

    GivenFields Fields => field ??= new(scenario, values);

    public void NoteStartingScene() => directions.Add(WhatIsNew()
        .With("fields", Fields.OfStatics(subject.Class))
        .With("absent", World.Absent.Select(type => type.Name).ToList()));

    /// <summary>The port's own code must make those, so they are not handed over.</summary>
    public void SkipWhatScriptsMade()
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        knownObjects = World.Objects.Count;
        known.UnionWith(World.Objects.SelectMany(each => each.Components));
    }

    public void NoteFetched(FieldInfo field) => fetched.Add(field);

    public void NoteActivation()
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        directions.Add(WhatIsNew().With("activate", true));
    }

    public void NoteCall(MethodInfo method, object?[] arguments)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        directions.Add(WhatIsNew()
            .With("fields", values.OfFields(stage.Target!, fetched))
            .With("method", method.Name)
            .With("arguments", method.GetParameters().Select(parameter => Fields.OfArgument(parameter, arguments[parameter.Position])).ToList())
            .With("by_name", CallGraph.Everything(subject.Class).StartsByName(method.Name)));
        fetched.Clear();
    }

    /// <summary>A run may go on with no coroutine, or end while another script still has one.</summary>
    public void NoteFrame(bool isWaiting, bool goesOn)
    {
        if (isWaiting) waitingFrames.Add(Clock.Frame);
        if (!goesOn && Scheduler.IsRunning) cutOffAt = Clock.Frame;
    }

    public Node ToNode(int firstCoroutine) => new()
    {
        ["class"] = IdentityOf(subject.Class),
        ["other_classes"] = classes,
        ["methods"] = stage.Called.Append(subject.Coroutine).OfType<MethodInfo>().Select(method => new Node
        {
            ["name"] = method.Name,
            ["parameters"] = method.GetParameters().Select(parameter => parameter.Name).ToList(),
        }).ToList(),
        ["directions"] = directions,
        ["frames"] = Math.Max(scenario.Frames, Clock.Frame),
        ["waiting"] = waitingFrames,
        ["cut_off_at"] = cutOffAt,
        ["first"] = firstCoroutine,
    };

    static string IdentityOf(Type type) => type.FullName!.Replace('+', '.');

    /// <summary>Scripts come last, in the order in which they will wake.</summary>
    Node WhatIsNew()
    {
        IEnumerable<Component> parts = World.Objects.SelectMany(each => each.Components).Where(part => part is not MonoBehaviour);
        var direction = new Node
        {
            ["frame"] = Clock.Frame,
            ["objects"] = World.Objects.Skip(knownObjects).Select(Describe).ToList(),
            ["components"] = parts.Concat(PlayerLoop.Unstarted).Where(part => !known.Contains(part)).Select(Describe).ToList(),
        };
        SkipWhatScriptsMade();
        return direction;
    }

    Node Describe(GameObject added)
    {
        Placement place = added.transform.Placement;
        return new Node
        {
            ["name"] = added.name,
            ["stage"] = added.IsStage,
            ["given"] = added.IsGiven,
            ["active"] = added.activeSelf,
            ["position"] = values.Of(place.Position),
            ["rotation"] = values.Of(place.Rotation),
            ["scale"] = values.Of(place.Scale),
            ["color"] = values.Of(added.ShownColor),
            ["text"] = added.ShownText,
            ["children"] = place.Children.ConvertAll(child => World.Objects.IndexOf(child.gameObject)),
            ["parent_settled"] = place.IsParentSettled,
            ["children_known"] = place.AreChildrenKnown,
            ["children_saved"] = place.AreChildrenSaved,
            ["properties"] = values.PropertiesOf(added),
        };
    }

    Node Describe(Component added)
    {
        Node node = values.Of(added).With("properties", values.PropertiesOf(added));
        if (added is not MonoBehaviour behaviour) return node;
        node["updates"] = PlayerLoop.IsUpdating(behaviour) || !behaviour.Messages.HasAnyUpdate;
        if (!ReferenceEquals(added, stage.Script))
        {
            classes.Add(IdentityOf(added.GetType()));
            return node.With("script", "other").With("fields", Fields.OfOtherScript(added));
        }

        // A class that is no MonoBehaviour has a script of the host's to run it. Its port is one itself.
        return node.With("kind", subject.Class.Name).With("script", "traced")
            .With("fields", stage.Target == null ? null : Fields.OfTracedScript(stage.Target));
    }
}
