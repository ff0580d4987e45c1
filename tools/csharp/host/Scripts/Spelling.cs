// The end of an error message about an unknown name: the name that was probably meant.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Host;

internal static class Spelling
{
    const int MostListed = 20;

    public static string Hint(string unknown, IEnumerable<string> names)
    {
        List<string> known = [.. names.Distinct()];
        if (known.MinBy(name => Distance(unknown, name)) is not { } nearest) return "";
        return Distance(unknown, nearest) <= Math.Max(2, unknown.Length / 3)
            ? $"; did you mean {nearest}?"
            : $"; choose from {string.Join(", ", known.Take(MostListed))}";
    }

    /// <summary>Levenshtein's, ignoring case, with one row of the table at a time.</summary>
    static int Distance(string a, string b)
    {
        int[] row = [.. Enumerable.Range(0, b.Length + 1)];
        for (int i = 1; i <= a.Length; i++)
        {
            int diagonal = row[0]++;
            for (int j = 1; j <= b.Length; j++)
            {
                bool same = char.ToLowerInvariant(a[i - 1]) == char.ToLowerInvariant(b[j - 1]);
                int best = Math.Min(diagonal + (same ? 0 : 1), Math.Min(row[j], row[j - 1]) + 1);
                (diagonal, row[j]) = (row[j], best);
            }
        }
        return row[b.Length];
    }
}
