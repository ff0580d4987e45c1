using System.Reflection.Metadata;

namespace Host;

/// <summary>What the events say of a class that Roslyn made of an iterator, and that has hooks.</summary>
internal sealed class IteratorClass
{
    public IteratorClass(Type type, ScriptAssembly assembly)
    {
        Type = type;
        Machine = new Machine(type, assembly);
        Bytes = Meter.SizeOf(type);

        MethodInfo moveNext = type.GetMethod("MoveNext", ScriptAssembly.Declared)!;
        List<SequencePoint> statements = assembly.Statements(moveNext);
        if (assembly.DeclarationOf(type) is not { } heading) return;
        HeadingLine = heading.Line;
        LastLine = statements.Max(statement => statement.EndLine);
        File = assembly.OtherFileName(heading.File);
    }

    public Type Type { get; }
    public Machine Machine { get; }
    public long Bytes { get; }
    public int HeadingLine { get; }
    public int LastLine { get; }

    /// <summary>Empty for the file that the user named first.</summary>
    public string File { get; } = "";
}
