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

    public string Text(string key) => Get(key, value => (string)value);

    public string? OptionalText(string key) => Has(key) ? Text(key) : null;

    public bool Flag(string key) => Has(key) && Get(key, value => bool.Parse((string)value));

    public int Integer(string key) => Get(key, ToInteger);

    public ulong Unsigned(string key) => Get(key, value => ulong.Parse((string)value, Invariant));

    public float Float(string key) => Get(key, ToFloat);

    public List<string> Texts(string key) => List(key, item => (string)item);

    public List<float> Floats(string key) => List(key, ToFloat);

    public List<int> Integers(string key) => List(key, ToInteger);

    public Request Object(string key) => new(Find(key));

    public List<Request> Objects(string key) => List(key, item => new Request(item));

    public Dictionary<string, string> TextsByName(string key) => !Has(key) ? [] : Get(key, map =>
        ((Dictionary<string, object?>)map)
            .ToDictionary(entry => entry.Key, entry => (string?)entry.Value ?? ""));

    static int ToInteger(object value) => int.Parse((string)value, Invariant);

    static float ToFloat(object value) =>
        ExactText.ReadFloat((string)value) ?? throw new FormatException();

    object? Find(string key) => (root as Dictionary<string, object?>)?.GetValueOrDefault(key);

    List<T> List<T>(string key, Func<object, T> convert) =>
        !Has(key) ? [] : Get(key, array => ((List<object>)array).ConvertAll(item => convert(item)));

    T Get<T>(string key, Func<object, T> convert)
    {
        try
        {
            return convert(Find(key) ?? throw new UserError($"the request lacks \"{key}\""));
        }
        catch (Exception e) when (e is InvalidCastException or FormatException or OverflowException)
        {
            throw new UserError($"the request's \"{key}\" has the wrong type or is out of range");
        }
    }
}
