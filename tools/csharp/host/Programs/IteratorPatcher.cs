// Puts hooks into the classes that Roslyn has made of iterators. It works on the finished assembly,
// so the classes, their fields and their code are exactly Roslyn's. Each of four methods gets a few
// instructions in front of its own:
//
//     .ctor(int state)    Hooks.Made(this, state);
//     MoveNext()          if (Hooks.Intercept(this, Call.MoveNext)) return Hooks.Moved();
//     GetEnumerator()     if (Hooks.Intercept(this, Call.GetEnumerator)) return Hooks.Enumerator();
//     Dispose()           if (Hooks.Intercept(this, Call.Dispose)) return;
//
// Intercept records the call and makes it again, and that second time it answers false. So it can
// see the result, and no `ret` of Roslyn's has to be changed. The longer bodies are written into a
// resource that the assembly was given for them, so nothing else in the file moves.
using System.Collections.Immutable;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

namespace Host;

internal sealed class IteratorPatcher(PEReader file)
{
    public const string RoomResource = "patched methods";
    public const string HooksClass = "TracecmpHooks";

    /// <summary>Compiled into the user's assembly. IteratorWatch fills in the delegates.</summary>
    public const string HooksSource = $$"""
        internal static class {{HooksClass}}
        {
            public static global::System.Action<object, int> OnMade = null;
            public static global::System.Func<object, int, bool> OnCall = null;
            public static global::System.Func<object> LastResult = null;

        #line hidden
            public static void Made(object machine, int state) => OnMade(machine, state);
            public static bool Intercept(object machine, int call) => OnCall(machine, call);
            public static bool Moved() => (bool)LastResult();
            public static object Enumerator() => LastResult();
        }
        """;

    /// <summary>By how many bytes the instructions of a MoveNext have moved. Those in front of them
    /// are ldarg.0, ldc.i4.1, call, brfalse.s, call and ret.</summary>
    public const int MoveNextShift = 1 + 1 + 5 + 2 + 5 + 1;

    readonly MetadataReader metadata = file.GetMetadataReader();

    Dictionary<string, MethodDefinitionHandle> Hooks =>
        field ??= Types.Single(type => metadata.GetString(type.Name) == HooksClass).GetMethods().ToDictionary(NameOf);

    IEnumerable<TypeDefinition> Types => metadata.TypeDefinitions.Select(metadata.GetTypeDefinition);

    /// <summary>Enough bytes for the iterators of a source with that many characters.</summary>
    public static int RoomFor(int characters) => 4096 + 16 * characters;

    public static byte[] Patch(byte[] image)
    {
        using var file = new PEReader(ImmutableArray.Create(image));
        new IteratorPatcher(file).WriteInto(image);
        return image;
    }

    void WriteInto(byte[] image)
    {
        // A resource is its length in four bytes, and then its contents.
        ManifestResource room = metadata.ManifestResources.Select(metadata.GetManifestResource)
            .Single(resource => metadata.GetString(resource.Name) == RoomResource);
        int roomAddress =
            file.PEHeaders.CorHeader!.ResourcesDirectory.RelativeVirtualAddress + (int)room.Offset + 4;
        SectionHeader section =
            file.PEHeaders.SectionHeaders[file.PEHeaders.GetContainingSectionIndex(roomAddress)];
        int roomOffset = roomAddress - section.VirtualAddress + section.PointerToRawData;

        var bodies = new BlobBuilder();
        var encoder = new MethodBodyStreamEncoder(bodies);
        foreach (MethodDefinitionHandle method in Types.Where(IsIterator).SelectMany(t => t.GetMethods()))
        {
            if (PrologueOf(NameOf(method)) is not { } prologue) continue;
            // The first column of a method's row is the address of its body.
            int row = file.PEHeaders.MetadataStartOffset
                + metadata.GetTableMetadataOffset(TableIndex.MethodDef)
                + (MetadataTokens.GetRowNumber(method) - 1) * metadata.GetTableRowSize(TableIndex.MethodDef);
            BitConverter.GetBytes(roomAddress + AddBody(encoder, prologue, method)).CopyTo(image, row);
        }
        if (bodies.Count > BitConverter.ToInt32(image, roomOffset - 4))
        {
            throw new UserError("its iterators are too large to be watched");
        }
        bodies.ToArray().CopyTo(image, roomOffset);
    }

    /// <summary>The class of an async method has a MoveNext too, and no Reset.</summary>
    bool IsIterator(TypeDefinition type) => metadata.GetString(type.Name).StartsWith('<')
        && type.GetFields().Any(field =>
            metadata.GetString(metadata.GetFieldDefinition(field).Name) == Machine.CurrentField)
        && type.GetMethods().Any(method => NameOf(method) == "System.Collections.IEnumerator.Reset");

    string NameOf(MethodDefinitionHandle method) =>
        metadata.GetString(metadata.GetMethodDefinition(method).Name);

    /// <summary>Null for a method that gets none. The plain GetEnumerator calls the generic one.</summary>
    byte[]? PrologueOf(string method) => method switch
    {
        ".ctor" => Construction(),
        "MoveNext" => Interception(IteratorCall.MoveNext, Hooks["Moved"]),
        "System.IDisposable.Dispose" => Interception(IteratorCall.Dispose, null),
        _ when method.EndsWith(">.GetEnumerator", StringComparison.Ordinal) =>
            Interception(IteratorCall.GetEnumerator, Hooks["Enumerator"]),
        _ => null,
    };

    byte[] Construction()
    {
        var code = new InstructionEncoder(new BlobBuilder());
        code.LoadArgument(0);
        code.LoadArgument(1);
        code.Call(Hooks["Made"]);
        return code.CodeBuilder.ToArray();
    }

    byte[] Interception(IteratorCall call, MethodDefinitionHandle? result)
    {
        var leave = new InstructionEncoder(new BlobBuilder());
        if (result is { } getter) leave.Call(getter);
        leave.OpCode(ILOpCode.Ret);

        var code = new InstructionEncoder(new BlobBuilder());
        code.LoadArgument(0);
        code.LoadConstantI4((int)call);
        code.Call(Hooks["Intercept"]);
        code.OpCode(ILOpCode.Brfalse_s);
        code.CodeBuilder.WriteByte((byte)leave.Offset);
        return [.. code.CodeBuilder.ToArray(), .. leave.CodeBuilder.ToArray()];
    }

    /// <summary>Jumps are relative, so only the try blocks must be moved. Gives the body's offset.</summary>
    int AddBody(MethodBodyStreamEncoder encoder, byte[] prologue, MethodDefinitionHandle method)
    {
        MethodBodyBlock old = file.GetMethodBody(metadata.GetMethodDefinition(method).RelativeVirtualAddress);
        byte[] code = [.. prologue, .. old.GetILBytes()!];
        MethodBodyStreamEncoder.MethodBody body = encoder.AddMethodBody(
            code.Length, Math.Max(old.MaxStack, 2), old.ExceptionRegions.Length,
            hasSmallExceptionRegions: false, old.LocalSignature,
            old.LocalVariablesInitialized ? MethodBodyAttributes.InitLocals : MethodBodyAttributes.None);
        new BlobWriter(body.Instructions).WriteBytes(code);

        int shift = prologue.Length;
        foreach (ExceptionRegion region in old.ExceptionRegions)
        {
            body.ExceptionRegions.Add(region.Kind, region.TryOffset + shift, region.TryLength,
                region.HandlerOffset + shift, region.HandlerLength, region.CatchType,
                region.FilterOffset + shift);
        }
        return body.Offset;
    }
}
