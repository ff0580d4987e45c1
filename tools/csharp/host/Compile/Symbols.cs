// The symbols that are defined for #if: those of a player that Unity 6.0 builds for Linux, and the
// project's own. UNITY_EDITOR and DEBUG are not among them.
using System.Text.RegularExpressions;

namespace Host;

internal static class Symbols
{
    static readonly string[] OfEveryPlayer =
    [
        "UNITY_STANDALONE", "UNITY_STANDALONE_LINUX", "PLATFORM_STANDALONE", "PLATFORM_STANDALONE_LINUX", "UNITY_64",
        "CSHARP_7_OR_LATER", "CSHARP_7_3_OR_NEWER", "UNITY_6000", "UNITY_6000_0", "UNITY_6000_0_OR_NEWER",
        .. Enumerable.Range(3, 4).Select(minor => $"UNITY_5_{minor}_OR_NEWER"),
        .. from year in Enumerable.Range(2017, 7)
           from minor in Enumerable.Range(1, 4)
           select $"UNITY_{year}_{minor}_OR_NEWER",
    ];

    /// <summary>`settings` is the "player" of a request's project. Without one, it has no keys.</summary>
    public static IEnumerable<string> For(Request settings)
    {
        List<string> symbols = [.. OfEveryPlayer, settings.Flag("il2cpp") ? "ENABLE_IL2CPP" : "ENABLE_MONO"];
        symbols.AddRange(settings.Flag("net_framework")
            ? ["NET_4_6", "NET_UNITY_4_8"]
            : ["NET_STANDARD", "NET_STANDARD_2_0", "NET_STANDARD_2_1", "NETSTANDARD", "NETSTANDARD2_1"]);
        if (!settings.Flag("no_input_manager")) symbols.Add("ENABLE_LEGACY_INPUT_MANAGER");
        if (settings.Flag("input_system")) symbols.Add("ENABLE_INPUT_SYSTEM");

        IEnumerable<string> lists = DefinesIn(settings.OptionalText("csc_rsp") ?? "").Append(settings.OptionalText("symbols") ?? "");
        return symbols.Concat(lists.SelectMany(list => list.Split(';', ',', ' ', '"')).Where(SyntaxFacts.IsValidIdentifier));
    }

    /// <summary>What follows each -define: of a response file.</summary>
    static IEnumerable<string> DefinesIn(string responseFile) =>
        from line in responseFile.Split('\n')
        from argument in CommandLineParser.SplitCommandLineIntoArguments(line, removeHashComments: true)
        let define = Regex.Match(argument, "^[-/](?:define|d):(.*)", RegexOptions.IgnoreCase)
        where define.Success
        select define.Groups[1].Value;
}
