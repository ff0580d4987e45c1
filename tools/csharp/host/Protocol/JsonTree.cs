// JSON as plain objects: a Dictionary, a List, null, or the text of a string, number or bool. Each
// runtime has a parser of its own, so this is all that the rest of the host knows of either.
#if MONO
using System.Json;
#else
using System.Text.Json;
#endif

namespace Host;

internal static class JsonTree
{
#if MONO
    public static object? Parse(string json) => Plain(JsonValue.Parse(json));

    static object? Plain(JsonValue? value) => value switch
    {
        JsonObject map => map.ToDictionary(entry => entry.Key, entry => Plain(entry.Value)),
        JsonArray items => items.Select<JsonValue, object?>(Plain).ToList(),
        { JsonType: JsonType.String } => (string)value,
        _ => value?.ToString(),
    };
#else
    public static object? Parse(string json) => Plain(JsonElement.Parse(json));

    static object? Plain(JsonElement value) => value.ValueKind switch
    {
        JsonValueKind.Object =>
            value.EnumerateObject().ToDictionary(entry => entry.Name, entry => Plain(entry.Value)),
        JsonValueKind.Array => new List<object?>(value.EnumerateArray().Select(Plain)),
        JsonValueKind.String => value.GetString(),
        JsonValueKind.Null => null,
        _ => value.GetRawText(),
    };
#endif
}
