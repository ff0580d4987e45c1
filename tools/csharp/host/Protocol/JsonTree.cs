// JSON as plain objects: a Dictionary, a List, null, or the text of a string, number or bool. The
// runtimes have parsers, but loading and compiling one would slow the start of every run.
using System.Text;

namespace Host;

/// <summary>Reads only what tracecmp and the host have written, so it checks little.</summary>
internal sealed class JsonTree(string json)
{
    int at;

    public static object? Parse(string json) => new JsonTree(json).ReadValue();

    object? ReadValue()
    {
        if (Takes('"')) return ReadRestOfString();
        if (Takes('['))
        {
            List<object?> items = [];
            for (; !Takes(']'); Takes(',')) items.Add(ReadValue());
            return items;
        }
        if (Takes('{'))
        {
            Dictionary<string, object?> map = [];
            for (; !Takes('}'); Takes(','))
            {
                if (ReadValue() is not string key || !Takes(':')) throw Unexpected();
                map[key] = ReadValue();
            }
            return map;
        }

        int start = at;
        while (json[at] is > ' ' and not (',' or ':' or ']' or '}')) at++;
        string word = at > start ? json.Substring(start, at - start) : throw Unexpected();
        return word == "null" ? null : word;
    }

    string ReadRestOfString()
    {
        var text = new StringBuilder();
        for (char next; (next = json[at++]) != '"';) text.Append(next == '\\' ? ReadEscape() : next);
        return text.ToString();
    }

    char ReadEscape() => json[at++] switch
    {
        'b' => '\b',
        'f' => '\f',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => ReadCodeUnit(),
        var itself => itself,
    };

    char ReadCodeUnit()
    {
        at += 4;
        return (char)Convert.ToInt32(json.Substring(at - 4, 4), 16);
    }

    bool Takes(char mark)
    {
        while (json[at] <= ' ') at++;
        if (json[at] != mark) return false;
        at++;
        return true;
    }

    FormatException Unexpected() => new($"unexpected '{json[at]}' at offset {at}");
}
