// A hash of the data that a value holds, to tell whether two hold the same. It runs none of the
// script's code. Scene objects, delegates and iterators count as null: they are not data.
using System.Text.RegularExpressions;

namespace Host;

internal static class Fingerprint
{
    /// <summary>Each step of a check pays for these.</summary>
    const int MostValues = 10_000;

    /// <summary>Null if it holds too much to look through.</summary>
    public static int? Of(object? root)
    {
        var hash = new HashCode();
        var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
        var pending = new Queue<object?>([root]);
        for (int count = 1, place = 0; pending.TryDequeue(out object? value); place++)
        {
            if (value is null || (!IsPlain(value) && !seen.Add(value))) continue;
            if (IsPlain(value)) hash.Add((place, value is string or StringBuilder ? WithoutStackFrames(value.ToString()!) : value));
            foreach (object? part in PartsOf(value))
            {
                if (++count > MostValues) return null;
                pending.Enqueue(part);
            }
        }
        return hash.ToHashCode();
    }

    /// <summary>
    /// A stack trace names the class that was running, so Roslyn's and its twin's always differ. Mono writes a
    /// frame as "  at A.B (int n) [0x0001] in File.cs:3", and .NET as "   at A.B(int n)+MoveNext() in File.cs:line 3".
    /// </summary>
    public static string WithoutStackFrames(string text) => !text.Contains("  at ") ? text
        : Regex.Replace(text, @"  at [^\s(]+\.[^\s(]+ ?\([^()]*\)(\+MoveNext\(\))?( \[0x\w+\]| <0x[^>]+>)?( in .+?:(line )?\d+)?", "");

    public static bool IsGenerated(Type type) =>
        type.Name.StartsWith('<') || type.Name.Contains(Twin.Mark)
        || (type.DeclaringType is { } outer && IsGenerated(outer));

    static bool IsPlain(object value) =>
        value is string or Enum or decimal or StringBuilder || value.GetType().IsPrimitive;

    static IEnumerable<object?> PartsOf(object value)
    {
        Type type = value.GetType();
        if (IsPlain(value) || IsGenerated(type) || value is Component or Delegate) return [];

        bool isCollection = type.IsArray
            || type.Namespace?.StartsWith("System.Collections", StringComparison.Ordinal) == true;
        if (isCollection && value is IEnumerable items)
        {
            IEnumerable<object?> all = items.Cast<object?>();
            return all.Append((items as ICollection)?.Count ?? all.Count());
        }
        if (!type.IsValueType && !Slot.IsUsers(type)) return [];

        // A class of the user's may keep its data in a base class, such as a List.
        return from field in Values.DeclaredAndInherited(type)
               where field.DeclaringType != typeof(UnityEngine.Object)
               select field.GetValue(value);
    }
}
