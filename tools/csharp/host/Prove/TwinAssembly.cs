// The user's files, compiled by Roslyn with each twin added to its class. So one assembly has both
// the classes that Roslyn generates and those that tracecmp printed.
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

namespace Host;

internal sealed class TwinAssembly
{
    readonly CSharpCompilation original;
    readonly Dictionary<Twin, TextSpan> spans = [];
    CSharpCompilation compilation;

    /// <summary>A twin that does not compile gets an Obstacle, and is left out.</summary>
    public TwinAssembly(CSharpCompilation original, List<Twin> twins)
    {
        compilation = this.original = original;
        while (Image == null)
        {
            List<Twin> added = twins.FindAll(twin => twin.Obstacle == null);
            compilation = WithTwins(added);
            using var image = new MemoryStream();
            EmitResult result = compilation.Emit(image);
            if (result.Success) Image = WithHooks(compilation) ?? image.ToArray();
            else
            {
                Blame(
                    result.Diagnostics.Where(one => one.Severity == DiagnosticSeverity.Error),
                    added);
            }
        }

        MetadataReference reference = MetadataReference.CreateFromImage(Image);
        Metadata = (IAssemblySymbol)CSharpCompilation
            .Create("Reader", null, [reference, .. original.References],
                original.Options.WithMetadataImportOptions(MetadataImportOptions.All))
            .GetAssemblyOrModuleSymbol(reference)!;
    }

    public byte[] Image { get; }

    /// <summary>What is in the image, private and generated classes included.</summary>
    IAssemblySymbol Metadata { get; }

    /// <summary>As reflection has it: "Game.Outer+Inner`1".</summary>
    public static string FullName(INamespaceOrTypeSymbol symbol) => symbol.ContainingSymbol switch
    {
        INamedTypeSymbol outer => $"{FullName(outer)}+{symbol.MetadataName}",
        INamespaceSymbol { IsGlobalNamespace: false } outer =>
            $"{FullName(outer)}.{symbol.MetadataName}",
        _ => symbol.MetadataName,
    };

    /// <summary>
    /// A generated name has the member's ordinal in it, which changes if members before it were
    /// left out. This turns the name that tracecmp predicts into the one in this assembly.
    /// </summary>
    public string NameHere(string name, Twin twin) =>
        Renumbered(name, twin.Member.Ordinal, OrdinalHere(twin));

    /// <summary>
    /// The fields of the class that Roslyn generated under that name. Null if there is none.
    /// </summary>
    public Node? ShapeOf(string name, Twin twin)
    {
        INamedTypeSymbol owner =
            Metadata.GetTypeByMetadataName(FullName(twin.Member.Symbol.ContainingType))!;
        INamedTypeSymbol? In(INamedTypeSymbol? outer, string inner) =>
            outer?.GetTypeMembers(NameHere(inner, twin)).FirstOrDefault();

        bool isInClosure = name == twin.Classes[0] && twin.Closure != "";
        INamedTypeSymbol? type = In(isInClosure ? In(owner, twin.Closure) : owner, name);
        if (type == null) return null;
        int ordinal = OrdinalHere(twin);
        return new Node
        {
            ["name"] = name,
            ["fields"] = TypeFacts.FieldsOf(type).Select(field => new Node
            {
                ["name"] = field.Name,
                ["type"] = new Node
                {
                    ["identity"] =
                        Renumbered(TypeFacts.Identity(field.Type), ordinal, twin.Member.Ordinal),
                },
            }).ToList(),
        };
    }

    int OrdinalHere(Twin twin)
    {
        int start = twin.Member.Symbol.Locations[0].SourceSpan.Start;
        start += spans.Where(added => added.Key.Home!.CloseBraceToken.SpanStart <= start)
            .Sum(added => added.Value.Length);
        INamedTypeSymbol owner = compilation.Assembly.GetTypeByMetadataName(
            FullName(twin.Member.Symbol.ContainingType))!;
        int found = owner.GetMembers().ToList().FindIndex(
            member => member.Name == twin.Member.Symbol.Name
            && member.Locations is [var place, ..] && place.SourceSpan.Start == start);
        return found >= 0 ? found : twin.Member.Ordinal;
    }

    static string Renumbered(string name, int from, int to)
    {
        if (name.EndsWith($">d__{from}", System.StringComparison.Ordinal))
        {
            return $"{name[..name.LastIndexOf('_')]}_{to}";
        }
        return new StringBuilder(name)
            .Replace($"DisplayClass{from}_", $"DisplayClass{to}_")
            .Replace($"|{from}_", $"|{to}_")
            .ToString();
    }

    CSharpCompilation WithTwins(List<Twin> twins)
    {
        spans.Clear();
        SyntaxTree file = original.SyntaxTrees[0];
        var changes = new List<TextChange>();
        int growth = 0;
        foreach (Twin twin in twins.OrderBy(twin => twin.Home!.CloseBraceToken.SpanStart))
        {
            int end = twin.Home!.CloseBraceToken.SpanStart;
            // The lines after it keep their numbers, which a script can read.
            string code = $"\n{twin.Code()}\n#line {Lines.At(file, end)}\n";
            changes.Add(new TextChange(new TextSpan(end, 0), code));
            spans[twin] = new TextSpan(end + growth, code.Length);
            growth += code.Length;
        }
        string text = file.GetText().WithChanges(changes).ToString();
        return original.ReplaceSyntaxTree(
            file,
            CSharpSyntaxTree.ParseText(text, (CSharpParseOptions)file.Options, file.FilePath));
    }

    /// <summary>Null if the code has no place for one.</summary>
    static byte[]? WithHooks(CSharpCompilation plain)
    {
        CSharpCompilation hooked = HookCalls.Insert(plain);
        using var image = new MemoryStream();
        return hooked != plain && hooked.Emit(image).Success ? image.ToArray() : null;
    }

    void Blame(IEnumerable<Diagnostic> errors, List<Twin> added)
    {
        foreach (Diagnostic error in errors)
        {
            if (added.Count == 0) throw new UserError(Pruner.Describe(error));
            List<Twin> guilty =
                added.FindAll(twin => spans[twin].Contains(error.Location.SourceSpan));
            foreach (Twin twin in guilty.Count > 0 ? guilty : added)
            {
                twin.Obstacle ??= "the printed class does not compile: "
                    + error.GetMessage(System.Globalization.CultureInfo.InvariantCulture)
                    + $" ({error.Id})";
            }
        }
    }
}
