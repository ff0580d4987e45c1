// An error that some more flags would mend. tracecmp shows the user's command with them added.

namespace Host;

internal readonly record struct Flag(string Name, string Value);

/// <summary>Any one of the remedies is enough.</summary>
internal sealed class MissingFlags(string message, IEnumerable<List<Flag>> remedies) : UserError(message)
{
    public override Node ToNode() =>
        base.ToNode().With("remedies", remedies.Select(flags => flags.ConvertAll(flag => new[] { flag.Name, flag.Value })));
}
