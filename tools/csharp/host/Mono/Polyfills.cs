// The parts of .NET's class library and of the newer Roslyn that the host uses, and that Mono and
// its Roslyn lack. The stand-in has its own, in unity/Mono.
#if MONO
global using BaseNamespaceDeclarationSyntax =
    Microsoft.CodeAnalysis.CSharp.Syntax.NamespaceDeclarationSyntax;

namespace Host;

internal static class Polyfills
{
    public static T? MinBy<T, TKey>(this IEnumerable<T> items, Func<T, TKey> key) =>
        items.OrderBy(key).FirstOrDefault();

    public static T? MaxBy<T, TKey>(this IEnumerable<T> items, Func<T, TKey> key) =>
        items.OrderByDescending(key).FirstOrDefault();

    public static IEnumerable<T> DistinctBy<T, TKey>(
        this IEnumerable<T> items, Func<T, TKey> key) =>
        items.GroupBy(key).Select(same => same.First());

    public static string ReplaceLineEndings(this string text, string with) =>
        string.Join(with, text.Replace("\r\n", "\n")
            .Split("\r\n\f\u0085\u2028\u2029".ToCharArray()));
}

internal sealed class ReferenceEqualityComparer : IEqualityComparer<object>
{
    public static readonly ReferenceEqualityComparer Instance = new();

    bool IEqualityComparer<object>.Equals(object x, object y) => ReferenceEquals(x, y);

    int IEqualityComparer<object>.GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
}
#endif
