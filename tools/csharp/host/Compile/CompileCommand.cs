// Compiles scripts against the stand-in with the real Roslyn. The assembly carries its own PDB, for
// the lines of the yields, and the name of its compiler, so a cached copy needs nothing beside it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

namespace Host;

internal static class CompileCommand
{
    public static CSharpCompilation Parse(Request request)
    {
        bool optimize = request.Flag("optimize");

        var options = new CSharpCompilationOptions(
            OutputKind.DynamicallyLinkedLibrary,
            optimizationLevel: optimize ? OptimizationLevel.Release : OptimizationLevel.Debug,
            allowUnsafe: true,
            concurrentBuild: false,
            deterministic: true);
        List<SyntaxTree> code = ProjectSources.For(request);
        List<MetadataReference> platform = [.. References(request)];
        Request packages = request.Object("packages");
        var compilation = CSharpCompilation.Create(ScriptAssembly.Name, code, [.. platform, .. UsedPackages.For(packages, code, platform)], options);
        AbsentPackages.LookFor(packages.Texts("absent"), compilation);
        return compilation;
    }

    public static void Run(Request request)
    {
        CSharpCompilation compilation = Parse(request);
        if (request.Flag("check_nesting")) Nesting.Check(compilation.SyntaxTrees[0]);
        var facts = new Node
        {
            ["built_with"] = BuiltWith(request.Flag("optimize")),
            ["main_file"] = compilation.SyntaxTrees[0].FilePath,
            ["named_files"] = ProjectSources.Named,
            ["packages"] = UsedPackages.Paths,
            ["absent_package"] = AbsentPackages.Advice,
            ["subclass"] = ProjectSources.Subclass,
            ["has_async"] = compilation.SyntaxTrees[0].GetRoot().DescendantTokens().Any(token => token.IsKind(SyntaxKind.AsyncKeyword)),
        };
        byte[] image = request.OptionalText("watch") is { } watched
            ? ProgramCompiler.Emit(compilation, hasMain: watched == "program", facts)
            : EmitScript(HookCalls.Insert(ThreadCalls.Simulate(compilation, facts)), request, facts);

        Save(image, request.Text("output"));
        if (request.OptionalText("listing") is { } listing)
        {
            string text = string.Join('\n', compilation.SyntaxTrees[0].GetText().Lines);
            Save(System.Text.Encoding.UTF8.GetBytes(text), listing);
        }
        new Node { ["compiled"] = true, ["built_with"] = facts["built_with"] }.Send();
    }

    static byte[] EmitScript(CSharpCompilation compilation, Request request, Node facts)
    {
        bool hasAsync = AsyncKeywordsIn(compilation).Any();
        SyntaxTree[] hooks = hasAsync ? [SourceFile.Generated(MachineHooks.Source)] : [];
        CSharpCompilation whole = compilation;
        byte[]? EmitMarked()
        {
            facts["headings"] = Headings(
                compilation.SyntaxTrees.SelectMany(Needs.CoroutinesIn).Select(method => method.Identifier).Concat(AsyncKeywordsIn(compilation)));
            if (request.Flag("unmarked")) return Emit(compilation.AddSyntaxTrees(hooks), facts);
            var marker = new Marker();
            CSharpCompilation marked = marker.Mark(compilation);
            facts["statements"] = marker.Statements;
            facts["suspensions"] = marker.Suspensions;
            // The marks have moved the columns, so the warnings are read from the code without them.
            return Emit(marked.AddSyntaxTrees(hooks), facts, ifItWarns: () => { if (compilation == whole) Pruner.ReportErrors(whole); });
        }

        byte[]? image = EmitMarked();
        if (image == null) compilation = Pruner.Prune(compilation, request.OptionalText("coroutine"));
        image ??= EmitMarked() ?? throw NotEmitted(compilation);
        SerializedFields.Send(compilation);
        if (request.OptionalText("unwatched_output") is { } unwatched) Save(image, unwatched);
        return hasAsync ? AssemblyPatcher.Patch(image, MachineHooks.Insert) : image;
    }

    static IEnumerable<SyntaxToken> AsyncKeywordsIn(CSharpCompilation compilation) =>
        compilation.SyntaxTrees.SelectMany(tree => tree.GetRoot().DescendantTokens()).Where(token => token.IsKind(SyntaxKind.AsyncKeyword));

    /// <summary>Null if there are errors. ScriptAssembly reads the facts.</summary>
    public static byte[]? Emit(CSharpCompilation compilation, Node facts, Action? ifItWarns = null)
    {
        facts["notices"] = CompileNotices.All;
        using var image = new MemoryStream();
        EmitResult result = compilation.Emit(image,
            manifestResources: [Resource(ScriptAssembly.FactsResource, System.Text.Encoding.UTF8.GetBytes(Json.Of(facts).Text))],
            options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        if (result.Success && result.Diagnostics.Any(Diagnostics.IsWarning)) ifItWarns?.Invoke();
        return result.Success ? image.ToArray() : null;
    }

    public static UserError NotEmitted(CSharpCompilation compilation) =>
        new(Pruner.Errors(compilation.Emit(Stream.Null).Diagnostics) is [var first, ..]
            ? Pruner.Describe(first)
            : $"Roslyn found no error in {compilation.SyntaxTrees[0].FilePath}, yet could not emit it");

    /// <summary>Where the iterators with these names are declared. A PDB has no line for a method's heading.</summary>
    public static List<Node> Headings(IEnumerable<SyntaxToken> names) =>
    [
        .. from name in names
           let place = name.GetLocation().GetLineSpan()
           let function = name.Parent!.AncestorsAndSelf().First(node => node is not GlobalStatementSyntax
               && node is MemberDeclarationSyntax or LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax or CompilationUnitSyntax)
           select new Node
           {
               ["file"] = place.Path,
               ["line"] = place.StartLinePosition.Line + 1,
               ["end"] = function.GetLocation().GetLineSpan().EndLinePosition.Line + 1,
           },
    ];

    static ResourceDescription Resource(string name, byte[] bytes) => new(name, () => new MemoryStream(bytes), isPublic: true);

    static IEnumerable<MetadataReference> References(Request request) =>
        request.Texts("references").Append(typeof(UnityEngine.Object).Assembly.Location)
            .Select(path => MetadataReference.CreateFromFile(path));

    public static string BuiltWith(bool optimize)
    {
        AssemblyName roslyn = typeof(CSharpCompilation).Assembly.GetName();
        string compiler = $"Roslyn {roslyn.Version!.ToString(2)} -optimize{(optimize ? '+' : '-')}";
#if MONO
        var name = (string)Type.GetType("Mono.Runtime")
            .GetMethod("GetDisplayName", ScriptAssembly.Declared).Invoke(null, null);
        return $"{compiler} (C# 9), Mono {new Version(name.Split(' ')[0]).ToString(2)}";
#else
        return $"{compiler}, .NET {Environment.Version.ToString(2)}";
#endif
    }

    static void Save(byte[] image, string path)
    {
        try
        {
            File.WriteAllBytes(path, image);
        }
        catch (Exception e) when (e is IOException or UnauthorizedAccessException)
        {
            throw new UserError($"cannot write {path}: {e.Message}");
        }
    }
}
