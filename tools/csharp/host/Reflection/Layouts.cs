// Where the runtime has put each field of a state machine. It orders them as it likes, and has no
// call that tells the result. So a tiny method is made for each field, which subtracts two
// addresses.

namespace Host;

internal static class Layouts
{
    const int Word = 8;

#if MONO
    const int BytesBeforeReference = 0;
    static readonly string[] Header = ["vtable", "lock"];
#else
    /// <summary>On .NET, a reference points at the second word of its object.</summary>
    const int BytesBeforeReference = Word;
    static readonly string[] Header = ["sync block", "method table"];
#endif

    public static void Write(Json json, IEnumerable<(Type, string)> classes)
    {
        json.BeginArray();
        foreach ((Type type, string coroutine) in classes)
        {
            if (!type.Name.StartsWith('<')) continue;
            json.BeginObject().Key("coroutine").Value(coroutine)
                .Key("size").Value(Meter.SizeOf(type));
            json.Key("members").BeginArray();
            for (int i = 0; i < Header.Length; i++)
            {
                WriteMember(json, Header[i], "", i * Word, Word, "header");
            }
            object instance = RuntimeHelpers.GetUninitializedObject(type);
            foreach (FieldInfo field in Values.FieldsOf(type))
            {
                WriteMember(json, field.Name, TypeNames.Of(field.FieldType),
                    BytesBeforeReference + OffsetOf(field, instance), SizeOf(field.FieldType),
                    RoleOf(field.Name));
            }
            json.EndArray().EndObject();
        }
        json.EndArray();
    }

    static void WriteMember(
        Json json, string name, string type, long offset, long size, string role) =>
        json.BeginObject().Key("name").Value(name).Key("type").Value(type)
            .Key("offset").Value(offset).Key("size").Value(size)
            .Key("role").Value(role).EndObject();

    static string RoleOf(string field) => field switch
    {
        "<>1__state" => "state",
        Machine.CurrentField => "promise",
        ['<', '>', 'l', ..] => "header",
        ['<', '>', '7' or '8' or 's', ..] or ['<', not '>', ..] => "local",
        _ => "parameter",
    };

    static long OffsetOf(FieldInfo field, object instance) => Evaluate(instance, code =>
    {
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Castclass, field.DeclaringType!);
        code.Emit(OpCodes.Ldflda, field);
        code.Emit(OpCodes.Conv_I);
        code.Emit(OpCodes.Ldarga_S, (byte)0);
        code.Emit(OpCodes.Ldind_I);
        code.Emit(OpCodes.Sub);
    });

    static long SizeOf(Type type) =>
        type.IsValueType ? Evaluate(null, code => code.Emit(OpCodes.Sizeof, type)) : Word;

    static long Evaluate(object? argument, Action<ILGenerator> write)
    {
        var method = new DynamicMethod(
            "", typeof(long), [typeof(object)], typeof(Layouts), skipVisibility: true);
        ILGenerator code = method.GetILGenerator();
        write(code);
        code.Emit(OpCodes.Conv_I8);
        code.Emit(OpCodes.Ret);
        return (long)method.Invoke(null, [argument])!;
    }
}
