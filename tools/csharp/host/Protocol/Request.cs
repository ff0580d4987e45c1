// The request file, with typed access to its keys. A key that is null counts as absent.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using StandIn;

namespace Host;

internal sealed class Request(object? root)
{
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    public static Request Read(string path)
    {
        try
        {
            return new Request(JsonTree.Parse(File.ReadAllText(path)));
        }
        catch (Exception e)
        {
            throw new UserError($"cannot read the request {path}: {e.Message}");
        }
    }

    public bool Has(string key) => Find(key) != null;

    public string Text(string key) => OptionalText(key) ?? throw new UserError($"the request lacks \"{key}\"");

    public string? OptionalText(string key) => (string?)Find(key);

    public bool Flag(string key) => OptionalText(key) == "true";

    public int Integer(string key) => ToInteger(Text(key));

    public ulong Unsigned(string key) => ulong.Parse(Text(key), Invariant);

    public float Float(string key) => ToFloat(Text(key));

    public List<string> Texts(string key) => List(key, item => (string)item);

    public List<float> Floats(string key) => Texts(key).ConvertAll(ToFloat);

    public List<int> Integers(string key) => Texts(key).ConvertAll(ToInteger);

    public Request Object(string key) => new(Find(key));

    public List<Request> Objects(string key) => List(key, item => new Request(item));

    public Dictionary<string, string> TextsByName(string key) =>
        ((Dictionary<string, object?>?)Find(key))?.ToDictionary(entry => entry.Key, entry => (string?)entry.Value ?? "") ?? [];

    static int ToInteger(string text) => int.Parse(text, Invariant);

    static float ToFloat(string text) => ExactText.ReadFloat(text) ?? throw new FormatException();

    object? Find(string key) => (root as Dictionary<string, object?>)?.GetValueOrDefault(key);

    List<T> List<T>(string key, Converter<object, T> convert) => ((List<object>?)Find(key))?.ConvertAll(convert) ?? [];
}
