// Replies go to descriptor 3, a line at a time and unbuffered. So a script may print what it likes,
// and if it crashes the process, the parent already has every frame before the crash.
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Host;

internal static class Replies
{
    const int Descriptor = 3;

    const int MostUnrecorded = 100;

    static readonly HashSet<string> unrecorded = [];
    static FileStream? stream;
    static Json? lastWords;

    /// <summary>What each reply begins with, where replies share a pipe with the output.</summary>
    public static string Mark { get; set; } = "";

    /// <summary>The lock that Console.Out takes, so a reply never splits a printed line.</summary>
    public static object Turn { get; } = Console.Out;

    public static void Send(Json reply)
    {
        lock (Turn) Write(Mark + reply.Text + "\n");
    }

    static void Write(string line)
    {
        try
        {
            // By its path, since Mono refuses a descriptor that it has not opened itself.
            stream ??= new($"/dev/fd/{Descriptor}", FileMode.Open, FileAccess.Write, FileShare.Write);
            stream.Write(Encoding.UTF8.GetBytes(line));
            stream.Flush();
        }
        catch (Exception e) when (e is IOException or UnauthorizedAccessException)
        {
            Console.Error.WriteLine($"host: cannot reply on descriptor {Descriptor}: {e.Message}");
            Environment.Exit(Program.Trouble);
        }
    }

    public static void Send(string key, string text) => new Node { [key] = text }.Send();

    /// <summary>Something that the frames do not show, for the verdict to list.</summary>
    public static void NotRecorded(string text, string? aspect = null)
    {
        if (IsMuted || unrecorded.Count >= MostUnrecorded || !unrecorded.Add(text)) return;
        if (unrecorded.Count == MostUnrecorded) (text, aspect) = ("more is not recorded", null);
        new Node { ["not_recorded"] = new Node { ["text"] = text.ReplaceLineEndings(" "), ["aspect"] = aspect } }.Send();
    }

    public static void Notice(string text) => Notices.Tell(text, Concern.Start);

    public static bool IsMuted => lastWords != null;

    /// <summary>While muted, no notice is sent, and End sends this outcome in place of its own. Null ends that.</summary>
    public static void Mute(Json? lastWords) => Replies.lastWords = lastWords;

    /// <summary>Sends the run's outcome and exits in place, since the script could catch an exception.</summary>
    public static void End(Json outcome)
    {
        Send(lastWords ?? outcome);
        Environment.Exit(0);
    }
}
