// The scripts of a Unity project, by the names that each declares. tracecmp makes the list from
// their tokens, so a file is parsed only when one of its names comes up.

namespace Host;

internal sealed class ProjectIndex
{
    /// <summary>The files that the user named. A type in one of them hides its namesake in the project.</summary>
    readonly IReadOnlyList<SyntaxTree> named;
    readonly ILookup<string, string> filesByType;
    readonly ILookup<string, string> filesByExtension;
    readonly ILookup<string, string> filesByBase;
    readonly Dictionary<string, SyntaxTree> parsed = [];
    readonly Dictionary<SyntaxTree, List<OuterType>> typesByTree = [];
    readonly ILookup<string, UsingDirectiveSyntax> globalUsings;
    readonly Dictionary<string, string> assemblyFolders = [];
    readonly string scriptPath;

    public ProjectIndex(Request project, IReadOnlyList<SyntaxTree> named)
    {
        this.named = named;
        scriptPath = project.Text("script");
        List<Request> files = project.Objects("files");
        ILookup<string, string> By(string key) => files
            .SelectMany(file => file.Texts(key), (file, name) => (Name: name, Path: file.Text("path")))
            .ToLookup(entry => entry.Name, entry => entry.Path);
        (filesByType, filesByExtension, filesByBase) = (By("types"), By("extensions"), By("bases"));
        Namespaces = [.. By("namespaces").Select(group => group.Key)];
        globalUsings = named.Concat(files.Where(file => file.Flag("global_using")).Select(file => Parsed(file.Text("path"))))
            .SelectMany(ProjectSources.UsingsIn).Where(directive => directive.GetFirstToken().Text == "global")
            .ToLookup(directive => AssemblyFolder(PathOf(directive.SyntaxTree)));
    }

    public HashSet<string> Namespaces { get; }

    /// <summary>Those that hold in this file, which are those of its assembly.</summary>
    public IEnumerable<UsingDirectiveSyntax> GlobalUsingsFor(SyntaxTree file) =>
        globalUsings.Count == 0 ? [] : globalUsings[AssemblyFolder(PathOf(file))];

    /// <summary>The types that this name can mean where it stands, with all parts of a partial one.</summary>
    public IEnumerable<OuterType> TypesNamedBy(SimpleNameSyntax name, string suffix = "") =>
        !filesByType.Contains(name.Identifier.ValueText + suffix) ? [] : Chosen(
            TypesCalled(name.Identifier.ValueText + suffix)
                .Where(type => type.Arity == name.Arity && type.IsVisibleAt(name)),
            name.SyntaxTree);

    public IEnumerable<OuterType> PartsOf(OuterType type) => !type.IsPartial ? [type] :
        TypesCalled(type.Name).Where(part => part.IsPartial && part.FullName == type.FullName);

    /// <summary>The classes that have an extension method of this name.</summary>
    public IEnumerable<OuterType> ExtensionsFor(string method, SyntaxNode call) => Chosen(
        TypesIn(filesByExtension[method]).Where(type => type.HasExtension(method) && type.IsImportedAt(call))
            .SelectMany(type => TypesCalled(type.Name).Where(namesake => namesake.FullName == type.FullName)),
        call.SyntaxTree);

    /// <summary>The first descendant that can be made, nearest generation first. Null if there is none.</summary>
    public OuterType? SubclassOf(OuterType type, bool mayBeGeneric = false)
    {
        List<OuterType> family = [type];
        for (int i = 0; i < family.Count; i++)
        {
            family.AddRange(ChildrenOf(family[i]).Except(family).ToList());
            if (family.Skip(1).FirstOrDefault(child => mayBeGeneric ? child.IsConcrete : child.CanBeMade) is { } found) return found;
        }
        return null;
    }

    public IEnumerable<OuterType> ChildrenOf(OuterType type) => named.SelectMany(TypesIn).Concat(TypesIn(filesByBase[type.Name]))
        .Where(child => child.BaseNames.Any(one => one.Identifier.ValueText == type.Name && type.IsVisibleAt(one)));

    public List<OuterType> TypesIn(SyntaxTree tree) =>
        typesByTree.GetValueOrDefault(tree) ?? (typesByTree[tree] = OuterType.AllIn(tree, this));

    IEnumerable<OuterType> TypesCalled(string name) =>
        named.SelectMany(TypesIn).Concat(TypesIn(filesByType[name])).Where(type => type.Name == name);

    IEnumerable<OuterType> TypesIn(IEnumerable<string> paths) => paths.Select(Parsed).SelectMany(TypesIn);

    SyntaxTree Parsed(string path) => parsed.GetValueOrDefault(path) ?? (parsed[path] = SourceFile.ParseQuietly(path));

    /// <summary>A named file is compiled from a copy, and counts as lying beside the script.</summary>
    string PathOf(SyntaxTree file) => named.Contains(file) ? scriptPath : file.FilePath;

    /// <summary>The nearest folder above it that defines an assembly. Empty if there is none.</summary>
    string AssemblyFolder(string path) => Path.GetDirectoryName(path) is not { } folder ? ""
        : assemblyFolders.GetValueOrDefault(folder) ?? (assemblyFolders[folder] = DefinesAssembly(folder) ? folder : AssemblyFolder(folder));

    static bool DefinesAssembly(string folder)
    {
        try
        {
            return Directory.EnumerateFiles(folder).Any(file => Path.GetExtension(file) is ".csproj" or ".asmdef");
        }
        catch (Exception e) when (e is IOException or UnauthorizedAccessException)
        {
            return false;
        }
    }

    /// <summary>Two assemblies of one project may declare the same type. The nearer file is taken.</summary>
    IEnumerable<OuterType> Chosen(IEnumerable<OuterType> candidates, SyntaxTree user) =>
        from type in candidates
        group type by type.FullName into namesakes
        let nearest = namesakes.MaxBy(type => Nearness(type.Syntax.SyntaxTree, user))!
        from part in PartsOf(nearest)
        select part;

    int Nearness(SyntaxTree candidate, SyntaxTree user) => named.Contains(candidate) ? int.MaxValue
        : candidate.FilePath.Split('/').Zip(PathOf(user).Split('/'), string.Equals)
            .TakeWhile(isSame => isSame).Count();
}
