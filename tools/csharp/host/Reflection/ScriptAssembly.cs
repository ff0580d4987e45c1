// A compiled set of scripts, loaded, with what its PDB knows about where things were written.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using UnityEngine;

namespace Host;

internal sealed class ScriptAssembly
{
    public const string Name = "Scripts";

    /// <summary>What the compile step knew, as JSON.</summary>
    public const string FactsResource = "facts";

    public const BindingFlags Declared = Messages.Declared;

    static readonly Dictionary<Assembly, Type[]> behaviours = [];

    /// <summary>Owns the memory that the reader points into.</summary>
    readonly MetadataReaderProvider pdb;
    readonly Request facts;
    readonly string mainFile;
    readonly Dictionary<Type, HashSet<string>> filesByType = [];

    ScriptAssembly(byte[] image)
    {
        Assembly = Assembly.Load(image);
        using var reader = new PEReader(new MemoryStream(image));
        facts = new Request(JsonTree.Parse(new StreamReader(Assembly.GetManifestResourceStream(FactsResource)
            ?? throw new BadImageFormatException("the compile command did not make it")).ReadToEnd()));
        LoadedPackages.Load(facts.Texts("packages"));
        AbsentPackages.Advice = facts.OptionalText("absent_package");
        mainFile = facts.Text("main_file");
        Marks.Reached = new bool[facts.Texts("statements").Count];
        pdb = reader.ReadEmbeddedPortablePdbDebugDirectoryData(reader.ReadDebugDirectory()
            .First(entry => entry.Type == DebugDirectoryEntryType.EmbeddedPortablePdb));
    }

    public Assembly Assembly { get; }
    public string BuiltWith => facts.Text("built_with");
    public IEnumerable<(Concern Concern, string Text)> Notices =>
        facts.Objects("notices").Select(notice => ((Concern)notice.Integer("concern"), notice.Text("text")));

    /// <summary>Those of Marker's statements that have not run. Null if the assembly was compiled without marks.</summary>
    public IEnumerable<Json>? Unreached =>
        facts.Has("statements") ? facts.Texts("statements").Where((_, number) => !Marks.Reached[number]).Select(text => new Json(text)) : null;

    /// <summary>Whether one of those statements that has run is a `yield return`, or has an await.</summary>
    public bool HasReachedSuspension => facts.Integers("suspensions").Exists(number => Marks.Reached[number]);

    /// <summary>The class that runs in place of the main file's, if that is abstract. Or else empty.</summary>
    public string Subclass => facts.Text("subclass");

    /// <summary>Whether the main file has one, even if it was left out.</summary>
    public bool HasAsyncMethod => facts.Flag("has_async");

    public bool MayUseTasks => facts.Flag("may_use_tasks");

    /// <summary>A clause about each use of the real clock or of real threads.</summary>
    public List<string> UnsimulatedCalls => facts.Texts("unsimulated");

    public bool HasAsyncHooks => Assembly.GetType(AssemblyPatcher.HooksClass) != null;

    /// <summary>Those of the notices that tell of code or text that was lost in compiling.</summary>
    public string[] DroppedCode => [.. facts.Objects("notices").Where(notice => notice.Flag("drops_code")).Select(notice => notice.Text("text"))];

    /// <summary>The classes that can be put on an object, in declaration order.</summary>
    public IEnumerable<Type> Behaviours => BehavioursIn(Assembly);

    public static IEnumerable<Type> BehavioursIn(Assembly assembly) =>
        behaviours.GetValueOrDefault(assembly) ?? (behaviours[assembly] = Array.FindAll(assembly.GetTypes(), type =>
            type.IsSubclassOf(typeof(MonoBehaviour)) && type is { IsAbstract: false, ContainsGenericParameters: false }));

    public static ScriptAssembly Load(string path)
    {
        try
        {
            return new ScriptAssembly(File.ReadAllBytes(path));
        }
        catch (Exception e)
            when (e is IOException or BadImageFormatException or UnauthorizedAccessException)
        {
            throw new UserError($"cannot load {path}, so compile it again: {e.Message}");
        }
    }

    public Type Behaviour(string name) =>
        Behaviours.FirstOrDefault(type => type.Name == name || type.FullName == name)
        ?? throw new UserError($"there is no MonoBehaviour named {name}"
            + Spelling.Hint(name, Behaviours.Select(type => type.Name)));

    /// <summary>Where each statement of a method begins, in the IL and in the source.</summary>
    public List<SequencePoint> Statements(MethodBase method) => method.Module.Assembly == Assembly
        ? SequencePoints(method.MetadataToken).FindAll(point => !point.IsHidden)
        : [];

    /// <summary>By the row number in a method's token: 1 if that method has source lines.</summary>
    public byte[] MethodRowsWithLines() =>
    [
        0,
        .. Enumerable.Range(1, pdb.GetMetadataReader().MethodDebugInformation.Count)
            .Select(row => SequencePoints(row).Exists(point => !point.IsHidden) ? (byte)1 : (byte)0),
    ];

    /// <summary>
    /// Code that has no line, such as the making of a closure, goes with the statement after it.
    /// That of an await goes with the statement before, which has the await.
    /// </summary>
    public SourcePlace PlaceOf(MethodBase method, int offset)
    {
        List<SequencePoint> points = SequencePoints(method.MetadataToken);
        int index = Math.Max(points.FindLastIndex(point => point.Offset <= offset), 0);
        if (typeof(IAsyncStateMachine).IsAssignableFrom(method.DeclaringType) && IsInAwait(method, offset))
        {
            index = Math.Max(points.FindLastIndex(index, point => !point.IsHidden), 0);
        }
        SequencePoint at = points.Skip(index).Concat(Enumerable.Reverse(points))
            .First(point => !point.IsHidden);
        return PlaceOf(method, at);
    }

    public SourcePlace PlaceOf(MethodBase method, SequencePoint at) =>
        new(FileOf(at), at.StartLine, NameOf(method));

    /// <summary>Whether the instruction at that offset belongs to no statement.</summary>
    public bool IsHidden(MethodBase method, int offset) => SequencePoints(method.MetadataToken).FindLast(point => point.Offset <= offset).IsHidden;

    public string MainFileName => Path.GetFileName(mainFile);

    /// <summary>The classes and structs that Roslyn made of async methods.</summary>
    public IEnumerable<Type> AsyncMachines => Assembly.GetTypes().Where(type => type.GetField(MachineHooks.BuilderField, Declared) != null);

    public string OtherFileName(string path) => path == mainFile ? "" : Path.GetFileName(path);

    /// <summary>The line that declares the method of an iterator's class, if it is one.</summary>
    public SourcePlace? DeclarationOf(Type iterator)
    {
        if (iterator.GetMethod("MoveNext", Declared) is not { } moveNext
            || Statements(moveNext) is not [_, ..] statements)
        {
            return null;
        }
        SourcePlace first = PlaceOf(moveNext, statements.MinBy(point => point.StartLine).Offset);
        IEnumerable<int> lines = facts.Objects("headings").Where(one => one.Text("file") == first.File).Select(one => one.Integer("line"));
        return first with { Line = lines.Where(line => line <= first.Line).DefaultIfEmpty(1).Max() };
    }

    /// <summary>The last line of the function that is declared there.</summary>
    public int EndOf(SourcePlace heading) => facts.Objects("headings")
        .Where(one => one.Text("file") == heading.File && one.Integer("line") == heading.Line)
        .Select(one => one.Integer("end")).DefaultIfEmpty(int.MaxValue).Max();

    /// <summary>Whether any of its code names that method.</summary>
    public bool Calls(Type owner, string method) => Assembly.GetTypes().SelectMany(MethodsAndConstructors).SelectMany(Instructions.MembersIn)
        .Any(member => member.DeclaringType == owner && member.Name == method);

    public static IEnumerable<MethodBase> MethodsAndConstructors(Type type) =>
        type.GetMembers(Declared).OfType<MethodBase>();

    /// <summary>An iterator's statements belong to its generated class, so those count.</summary>
    public bool IsInMainFile(Type type) => FilesOf(type).Contains(mainFile);

    /// <summary>Whether the user named its file, which is not so if it was found in the project.</summary>
    public bool IsInNamedFile(Type type) => FilesOf(type).Overlaps(facts.Texts("named_files"));

    HashSet<string> FilesOf(Type type) => filesByType.GetValueOrDefault(type) ?? (filesByType[type] =
    [
        .. MethodsAndConstructors(type).SelectMany(Statements).Select(FileOf),
        .. type.GetNestedTypes(Declared).SelectMany(FilesOf),
    ]);

    /// <summary>A lambda, and an iterator's MoveNext, go by the method that they were written in.</summary>
    public static string NameOf(MethodBase method) => method switch
    {
        { Name: ['<', not '>', ..] } => Machine.MethodIn(method.Name),
        { DeclaringType.Name: ['<', not '>', ..] type } => Machine.MethodIn(type),
        ConstructorInfo => "new " + TypeNames.Of(method.DeclaringType!),
        _ => method.Name,
    };

    /// <summary>Whether the instruction there calls the builder or an awaiter.</summary>
    static bool IsInAwait(MethodBase moveNext, int offset) =>
        Instructions.Of(moveNext).Where(instruction => instruction.Offset >= offset).Select(instruction => Instructions.Member(moveNext, instruction))
            .FirstOrDefault(member => member is MethodBase && member.DeclaringType!.Name != AssemblyPatcher.HooksClass) is { } callee
        && (MachineHooks.Suspends(callee.Name) || callee.Name is "GetResult" or "SetResult" or "SetException");

    List<SequencePoint> SequencePoints(int method) =>
    [
        .. pdb.GetMetadataReader()
            .GetMethodDebugInformation(MetadataTokens.MethodDefinitionHandle(method))
            .GetSequencePoints(),
    ];

    string FileOf(SequencePoint point)
    {
        MetadataReader reader = pdb.GetMetadataReader();
        return reader.GetString(reader.GetDocument(point.Document).Name);
    }
}
