// `dotnet new console` turns on a few using directives for every file, so programs that were
// written that way do not have them.

namespace Host;

internal static class ImplicitUsings
{
    static readonly string[] Namespaces =
    [
        "System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http",
        "System.Threading", "System.Threading.Tasks",
    ];

    /// <summary>
    /// They could make a name ambiguous, so they are added only if that mends some errors. C# 9 has
    /// no global using, and there it never does.
    /// </summary>
    public static CSharpCompilation AddIfNeeded(CSharpCompilation compilation)
    {
        int errors = ErrorsIn(compilation);
        if (errors == 0) return compilation;

        SyntaxTree usings = SourceFile.Generated(string.Concat(Namespaces.Select(name => $"global using global::{name};")));
        if (usings.GetDiagnostics().Any()) return compilation;
        CSharpCompilation with = compilation.AddSyntaxTrees(usings);
        return ErrorsIn(with) < errors ? with : compilation;
    }

    static int ErrorsIn(CSharpCompilation compilation) => Pruner.Errors(compilation.GetDiagnostics()).Count;
}
