// Tells the user what was made up or left out. Each notice is sent at once, so that a crash loses
// none, and tracecmp puts them in order of rank.

namespace Host;

internal static class Notices
{
    /// <summary>Notices are told once each, so a script that makes up names needs a limit.</summary>
    const int Most = 100;

    /// <summary>Puts what concerns another script behind all that concerns the user's own.</summary>
    const int RankOfOthers = 100;

    static readonly HashSet<string> told = [];
    static (int Rank, string? Text) likeliest = (int.MaxValue, null);

    /// <summary>The most important notice so far that could explain a run in which nothing happens.</summary>
    public static string? LikeliestCause => likeliest.Text;

    public static bool IsNew(string text) => told.Count < Most && !told.Contains(text);

    public static void Tell(string text, Concern concern, bool isAboutOthers = false)
    {
        if (Replies.IsMuted || (told.Count >= Most && concern != Concern.Run) || !told.Add(text)) return;
        int rank = (int)concern + (isAboutOthers && concern is not (Concern.Failure or Concern.FailureElsewhere) ? RankOfOthers : 0);
        bool canBeCause = rank < RankOfOthers && concern is Concern.Failure or Concern.Suspect
            or Concern.SkippedStarter or Concern.EmptyValue or Concern.Assumption;
        if (canBeCause && rank < likeliest.Rank) likeliest = (rank, text);

        Send(text, rank, isAboutOthers);
        if (told.Count == Most) Send("further notices are left out", int.MaxValue, isAboutOthers: true);
    }

    static void Send(string text, int rank, bool isAboutOthers) => new Node
    {
        ["notice"] = text.ReplaceLineEndings(" "),
        ["rank"] = rank,
        ["about_others"] = isAboutOthers,
    }.Send();
}
