// The name by which --set reaches an object, so that a notice can give a flag that works.
using System.Text.RegularExpressions;

namespace StandIn;

internal static class SettingPaths
{
    /// <summary>A path that begins with this goes on with the name of an object in the scene.</summary>
    public const string ByName = "objects";

    static readonly Dictionary<Object, string> known = [];

    public static void Reset() => known.Clear();

    /// <summary>The first path that an object is given stays.</summary>
    public static void Add(Object target, string path)
    {
        if (World.Observer != null) known.TryAdd(target, path);
    }

    public static void AddPart(Object part, Object whole, string member)
    {
        if (World.Observer != null && Of(whole) is { } path) Add(part, $"{path}.{member}");
    }

    /// <summary>The end of a notice. Empty for an object that a script made, which no flag reaches.</summary>
    public static string Advice(Object target, string member, string example) =>
        Of(target) is { } path ? $"; --set {Quoted($"{path}.{member}={example}")} changes that" : "";

    static string? Of(Object target) => known.GetValueOrDefault(target) ?? target switch
    {
        GameObject { IsStage: true } => "transform.gameObject",
        GameObject { IsGiven: true } given when given.name.IndexOfAny(['.', '[', '=']) < 0 =>
            $"{ByName}.{given.name}",
        Component { gameObject.IsStage: true } part => part.GetType().Name,
        Component part when Of(part.gameObject) is { } owner => $"{owner}.{part.GetType().Name}",
        _ => null,
    };

    /// <summary>As one word for a shell.</summary>
    static string Quoted(string word) =>
        Regex.IsMatch(word, @"^[\w.,=\[\]-]*\z") ? word : $"'{word.Replace("'", @"'\''")}'";
}
