// The request file, with typed access to its keys. A key that is null counts as absent.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text.Json;

namespace Host;

internal sealed class Request(JsonElement root)
{
    public static Request Read(string path)
    {
        try
        {
            return new Request(JsonDocument.Parse(File.ReadAllBytes(path)).RootElement);
        }
        catch (Exception e) when (e is IOException or JsonException or UnauthorizedAccessException)
        {
            throw new UserError($"cannot read the request {path}: {e.Message}");
        }
    }

    public bool Has(string key) => root.ValueKind == JsonValueKind.Object
        && root.TryGetProperty(key, out JsonElement value) && value.ValueKind != JsonValueKind.Null;

    public string Text(string key) => Get(key, value => value.GetString()!);

    public string? OptionalText(string key) => Has(key) ? Text(key) : null;

    public bool Flag(string key) => Has(key) && Get(key, value => value.GetBoolean());

    public int Integer(string key) => Get(key, value => value.GetInt32());

    public ulong Unsigned(string key) => Get(key, value => value.GetUInt64());

    public float Float(string key) => Get(key, ToFloat);

    public List<string> Texts(string key) => List(key, item => item.GetString()!);

    public List<float> Floats(string key) => List(key, ToFloat);

    public List<int> Integers(string key) => List(key, item => item.GetInt32());

    public List<Request> Objects(string key) => List(key, item => new Request(item));

    public Dictionary<string, string> TextsByName(string key) => !Has(key) ? [] : Get(key, map =>
    {
        var texts = new Dictionary<string, string>();
        foreach (JsonProperty entry in map.EnumerateObject())
        {
            texts[entry.Name] = entry.Value.GetString() ?? "";
        }
        return texts;
    });

    static float ToFloat(JsonElement value) => value.ValueKind == JsonValueKind.String
        ? float.Parse(value.GetString()!, CultureInfo.InvariantCulture)
        : value.GetSingle();

    List<T> List<T>(string key, Func<JsonElement, T> convert) => !Has(key) ? [] : Get(key, array =>
    {
        var items = new List<T>();
        foreach (JsonElement item in array.EnumerateArray()) items.Add(convert(item));
        return items;
    });

    T Get<T>(string key, Func<JsonElement, T> convert)
    {
        if (!Has(key)) throw new UserError($"the request lacks \"{key}\"");
        try
        {
            return convert(root.GetProperty(key));
        }
        catch (Exception e) when (e is InvalidOperationException or FormatException)
        {
            throw new UserError($"the request's \"{key}\" has the wrong type or is out of range");
        }
    }
}
