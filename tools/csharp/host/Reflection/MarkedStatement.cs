// A statement that Compile/Marker.cs has numbered. The compiled assembly carries the list of them.

namespace Host;

internal sealed record MarkedStatement(string File, int Line, int Column, bool IsYield)
{
    public const string Resource = "marked statements";

    public static byte[] Pack(List<MarkedStatement> statements)
    {
        using var bytes = new MemoryStream();
        using var writer = new BinaryWriter(bytes);
        foreach (MarkedStatement statement in statements)
        {
            writer.Write(statement.File);
            writer.Write(statement.Line);
            writer.Write(statement.Column);
            writer.Write(statement.IsYield);
        }
        return bytes.ToArray();
    }

    /// <summary>Null if the assembly was compiled without marks.</summary>
    public static List<MarkedStatement>? In(Assembly assembly)
    {
        if (assembly.GetManifestResourceStream(Resource) is not { } bytes) return null;
        using var reader = new BinaryReader(bytes);
        List<MarkedStatement> statements = [];
        while (bytes.Position < bytes.Length)
        {
            statements.Add(new(reader.ReadString(), reader.ReadInt32(), reader.ReadInt32(), reader.ReadBoolean()));
        }
        return statements;
    }

    /// <summary>Writes the key "not_reached", with those of the statements that have not run.</summary>
    public static void WriteUnreached(Json json, List<MarkedStatement> statements)
    {
        json.Key("not_reached").BeginArray();
        foreach (MarkedStatement statement in statements.Where((_, number) => !Marks.Reached[number]))
        {
            json.BeginObject().Key("path").Value(statement.File).Key("line").Value(statement.Line)
                .Key("column").Value(statement.Column).Key("statement").Value(!statement.IsYield).EndObject();
        }
        json.EndArray();
    }
}
