// A compiled set of scripts, loaded, with what its PDB knows about where things were written.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.Loader;
using UnityEngine;

namespace Host;

internal sealed class ScriptAssembly
{
    public const string Name = "Scripts";
    public const string BuiltWithResource = "built_with";
    public const string MainFileResource = "main_file";
    public const string NoticesResource = "notices";
    public const string DroppedCodeResource = "dropped code";

    public const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Static
        | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>Owns the memory that the reader points into.</summary>
    readonly MetadataReaderProvider pdb;
    readonly string mainFile;

    ScriptAssembly(byte[] image)
    {
        Assembly = AssemblyLoadContext.Default.LoadFromStream(new MemoryStream(image));
        using var reader = new PEReader(new MemoryStream(image));
        BuiltWith = Label(BuiltWithResource);
        mainFile = Label(MainFileResource);
        Notices = Label(NoticesResource).Split('\n', StringSplitOptions.RemoveEmptyEntries);
        DroppedCode = Label(DroppedCodeResource).Split('\n', StringSplitOptions.RemoveEmptyEntries);
        pdb = reader.ReadEmbeddedPortablePdbDebugDirectoryData(reader.ReadDebugDirectory()
            .First(entry => entry.Type == DebugDirectoryEntryType.EmbeddedPortablePdb));
    }

    public Assembly Assembly { get; }
    public string BuiltWith { get; }
    public string[] Notices { get; }

    /// <summary>Those of the notices that tell of code or text that was lost in compiling.</summary>
    public string[] DroppedCode { get; }

    /// <summary>The classes that can be put on an object, in declaration order.</summary>
    public IEnumerable<Type> Behaviours => Assembly.GetTypes().Where(type =>
        type.IsSubclassOf(typeof(MonoBehaviour))
        && type is { IsAbstract: false, ContainsGenericParameters: false });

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
    public List<SequencePoint> Statements(MethodBase method)
    {
        var statements = new List<SequencePoint>();
        if (method.Module.Assembly != Assembly) return statements;
        MethodDebugInformation information = pdb.GetMetadataReader().GetMethodDebugInformation(
            MetadataTokens.MethodDefinitionHandle(method.MetadataToken));
        foreach (SequencePoint point in information.GetSequencePoints())
        {
            if (!point.IsHidden) statements.Add(point);
        }
        return statements;
    }

    public static IEnumerable<MethodBase> MethodsAndConstructors(Type type) =>
        type.GetMembers(Declared).OfType<MethodBase>();

    /// <summary>An iterator's statements belong to its generated class, so those count.</summary>
    public bool IsInMainFile(Type type) =>
        MethodsAndConstructors(type).SelectMany(Statements).Any(point => FileOf(point) == mainFile)
        || type.GetNestedTypes(Declared).Any(IsInMainFile);

    /// <summary>"File.cs:12" for the innermost line of a script that an exception left.</summary>
    public string? PlaceOf(Exception exception)
    {
        foreach (StackFrame frame in new StackTrace(exception).GetFrames())
        {
            if (frame.GetMethod() is not { } method) continue;
            List<SequencePoint> statements = Statements(method);
            if (statements.Count == 0) continue;
            int index = statements.FindLastIndex(point => point.Offset <= frame.GetILOffset());
            SequencePoint at = statements[Math.Max(index, 0)];
            return $"{Path.GetFileName(FileOf(at))}:{at.StartLine}";
        }
        return null;
    }

    string Label(string name) => new StreamReader(Assembly.GetManifestResourceStream(name)
        ?? throw new BadImageFormatException("the compile command did not make it")).ReadToEnd();

    string FileOf(SequencePoint point)
    {
        MetadataReader reader = pdb.GetMetadataReader();
        return reader.GetString(reader.GetDocument(point.Document).Name);
    }
}
