// The right side of a --set, read as the type that the script declares. The grammar is that of
// tools/source/setting.hpp, with more types; tests/set_values.json holds both readers to it.
using System;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using StandIn;
using UnityEngine;

namespace Host;

/// <summary>The name is that of the value, and of any object that is made for it.</summary>
internal sealed class ValueParser(Inspector inspector, string name)
{
    /// <summary>Throws a FormatException that says what was expected.</summary>
    public object? Parse(Type type, string text)
    {
        if (type == typeof(string) || type == typeof(object)) return text;
        if (type == typeof(char) && text.Length == 1) return text[0];

        text = text.Trim();
        Type? underlying = Nullable.GetUnderlyingType(type);
        if (text == "null" && (!type.IsValueType || underlying != null)) return null;
        if (underlying != null) return Parse(underlying, text);
        if (Lists.ElementOf(type) is { } element) return ParseList(type, element, text);
        if (IsTuple(type) && ParseTuple(type, text) is { } tuple) return tuple;
        if (Inspector.IsReference(type) && text != "") return inspector.Reference(type, name, text);

        return ParsePlain(type, text) ?? throw new FormatException(
            type.IsEnum
                ? $"{TypeNames.Of(type)} has no {text}{Spelling.Hint(text, Enum.GetNames(type))}"
                : $"{name} is of type {TypeNames.Of(type)}: " + (Example(type) == "null"
                    ? $"set its members one by one, as {name}.MEMBER=VALUE"
                    : $"write it like {Example(type)}"
                        + (ParsePlain(type, text.Replace(',', '.')) is float or double
                            ? ", with a decimal point and not a comma" : "")));
    }

    /// <summary>
    /// A value for a missing argument. Users paste it, so it should make something move: a start
    /// differs from its end, and a scale flattens nothing.
    /// </summary>
    public static string Suggestion(Type type, string name)
    {
        bool isStart = name.TrimStart('_').StartsWith("start", StringComparison.OrdinalIgnoreCase)
            || name.TrimStart('_').StartsWith("from", StringComparison.OrdinalIgnoreCase);
        bool isScale = name.Contains("scale", StringComparison.OrdinalIgnoreCase);
        if (!isStart && !isScale) return Sample(type);

        string part = isScale ? (isStart ? "1" : "2") : "0";
        return TypeNames.Of(type) switch
        {
            "int" or "float" or "double" when isStart => part,
            nameof(Vector2) => $"{part},{part}",
            nameof(Vector3) or nameof(Quaternion) => $"{part},{part},{part}",
            nameof(Color) => "1,1,1,1",
            _ => Sample(type),
        };
    }

    /// <summary>A value that would be accepted, for error messages.</summary>
    public static string Example(Type type) => ForAShell(Sample(type));

    /// <summary>Of all that a Suggestion or a Sample may have, only a semicolon means anything to a shell.</summary>
    public static string ForAShell(string value) => value.Contains(';') ? $"'{value}'" : value;

    static string Sample(Type type)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        if (type.IsEnum) return Enum.GetNames(type).FirstOrDefault() ?? "0";
        if (IsTuple(type) && Array.ConvertAll(type.GenericTypeArguments, Sample) is var parts)
        {
            return Array.Exists(parts, part => part.Contains(',')) ? "null" : string.Join(',', parts);
        }
        if (Lists.ElementOf(type) is { } element)
        {
            string item = Sample(element);
            if (item == "null") return "2"; // Objects are made by count.
            return item.Contains(',') ? $"{item};{item}" : $"{item},{item}";
        }
        return TypeNames.Of(type) switch
        {
            "bool" => "true",
            "string" or "object" => "text",
            "char" => "a",
            "float" or "double" or "decimal" or nameof(WaitForSeconds) => "0.5",
            nameof(Vector2) or nameof(Vector2Int) => "1,0",
            nameof(Vector3) or nameof(Vector3Int) => "1,0,0",
            nameof(Quaternion) => "0,90,0",
            nameof(Vector4) or nameof(Color) => "1,0,0,1",
            nameof(Color32) => "255,0,0,255",
            nameof(Rect) => "0,0,1,1",
            nameof(AnimationCurve) => "0:0,1:1",
            nameof(Gradient) => "red;blue",
            _ => type.IsPrimitive || type == typeof(LayerMask) ? "1" : "null",
        };
    }

    static object? ParsePlain(Type type, string text)
    {
        if (type.IsEnum) return Enum.TryParse(type, text, true, out object? member) ? member : null;
        if (type == typeof(AnimationCurve)) return ParseCurve(text);
        if (type == typeof(Gradient)) return ParseGradient(text);
        if (type == typeof(Color)) return ParseColor(text);
        string bare = WithoutBrackets(text);
        if (type == typeof(bool))
        {
            return bool.TryParse(AsName(bare), out bool truth) ? truth
                : bare is "0" or "1" ? bare == "1"
                : null;
        }
        if (type == typeof(char) && text.Length > 1)
        {
            return ushort.TryParse(bare, out ushort code) ? (char)code : null;
        }
        if (type == typeof(LayerMask) && int.TryParse(bare, out int mask)) return (LayerMask)mask;
        if (type == typeof(double))
        {
            return ExactText.ReadDouble(bare)
                ?? (Numbers(text) is [var rounded] ? (double)rounded : null);
        }
        if (type.IsPrimitive && type != typeof(float) || type == typeof(decimal))
        {
            if (bare.Contains(',')) return null; // Or the decimal 0,5 would be read as 5.
            try
            {
                return Convert.ChangeType(bare, type, CultureInfo.InvariantCulture);
            }
            catch (Exception e) when (e is FormatException or OverflowException)
            {
                return null;
            }
        }
        return (TypeNames.Of(type), Numbers(text)) switch
        {
            ("float", [var f]) => f,
            (nameof(WaitForSeconds), [var f]) => new WaitForSeconds(f),
            (nameof(LayerMask), [var f]) => (LayerMask)(int)f,
            (nameof(Vector2), [var x, var y]) => new Vector2(x, y),
            (nameof(Vector3), [var x, var y]) => new Vector3(x, y, 0f),
            (nameof(Vector3), [var x, var y, var z]) => new Vector3(x, y, z),
            (nameof(Vector4), [var x, var y, var z, var w]) => new Vector4(x, y, z, w),
            (nameof(Vector2Int), [var x, var y]) => Vector2Int.RoundToInt(new(x, y)),
            (nameof(Vector3Int), [var x, var y, var z]) => Vector3Int.RoundToInt(new(x, y, z)),
            (nameof(Quaternion), [var x, var y, var z]) => Quaternion.Euler(x, y, z),
            (nameof(Quaternion), [var x, var y, var z, var w]) => new Quaternion(x, y, z, w),
            (nameof(Rect), [var x, var y, var w, var h]) => new Rect(x, y, w, h),
            (nameof(Color32), var bytes) when ParseColor(text) is { } color =>
                (Color32)(bytes == null ? color : FromBytes(color, bytes.Length)),
            _ => null,
        };

        static Color FromBytes(Color c, int given) => c / 255f + new Color(0, 0, 0, 4 - given);
    }

    /// <summary>Items are split at ";", or at "," if they have no commas of their own.</summary>
    object ParseList(Type type, Type element, string text)
    {
        if (Example(element) == "null" && int.TryParse(text, out int count))
        {
            if (count is >= 0 and <= Lists.Longest) return inspector.MakeList(type, name, count);
            throw new FormatException($"a list holds from 0 to {Lists.Longest} items");
        }

        char separator = text.Contains(';') || Example(element).Contains(',') ? ';' : ',';
        string[] items = text.TrimEnd(separator, ' ') is { Length: > 0 } list
            ? Array.ConvertAll(list.Split(separator), item => item.Trim())
            : [];
        return Lists.Make(type, [.. items.Select((item, i) =>
            new ValueParser(inspector, $"{name}[{i}]").Parse(element, item))]);
    }

    public static bool IsTuple(Type type) => typeof(ITuple).IsAssignableFrom(type) && type.IsGenericType && !Slot.IsUsers(type);

    object? ParseTuple(Type type, string text) =>
        WithoutBrackets(text).Split(',') is var parts && parts.Length == type.GenericTypeArguments.Length
            ? Activator.CreateInstance(type, [.. type.GenericTypeArguments.Zip(parts, (item, part) => Parse(item, part.Trim()))])
            : null;

    static Color? ParseColor(string text) => Numbers(text) switch
    {
        [var r, var g, var b] => new Color(r, g, b),
        [var r, var g, var b, var a] => new Color(r, g, b, a),
        _ => ColorUtility.TryParseHtmlString(AsName(WithoutBrackets(text)), out Color named)
            ? named
            : null,
    };

    static string WithoutBrackets(string text) => text.Trim("(){}[] \t\r\n".ToCharArray());

    /// <summary>Dashes and underscores do not count in a name: dark-blue is darkblue.</summary>
    static string AsName(string text) =>
        text.StartsWith('#') ? text : text.Replace("-", "").Replace("_", "");

    /// <summary>
    /// "linear", "ease", time:value pairs that are joined by straight lines, or whole keys, each as
    /// time:value:inTangent:outTangent, and perhaps :inWeight:outWeight:weightedMode.
    /// </summary>
    static AnimationCurve? ParseCurve(string text)
    {
        if (text == "linear") return AnimationCurve.Linear(0f, 0f, 1f, 1f);
        if (text == "ease") return AnimationCurve.EaseInOut(0f, 0f, 1f, 1f);

        var keys = new System.Collections.Generic.List<Keyframe>();
        foreach (string pair in text == "" ? [] : text.Split(','))
        {
            if (Numbers(pair.Replace(':', ',')) is [var at, var level, var arriving, var leaving, .. var weights])
            {
                var key = new Keyframe(at, level, arriving, leaving);
                if (weights is [var inWeight, var outWeight, var mode and (0f or 1f or 2f or 3f)])
                {
                    key = key with { inWeight = inWeight, outWeight = outWeight, weightedMode = (WeightedMode)mode };
                }
                else if (weights.Length > 0) return null;
                keys.Add(key);
                continue;
            }
            if (Numbers(pair.Replace(':', ',')) is not [var time, var value]) return null;
            if (keys.Count > 0 && !(time > keys[^1].time)) return null;
            float slope = keys.Count == 0 ? 0f : (value - keys[^1].value) / (time - keys[^1].time);
            if (keys.Count > 0) keys[^1] = keys[^1] with { outTangent = slope };
            keys.Add(new Keyframe(time, value, slope, 0f));
        }
        return new AnimationCurve([.. keys]);
    }

    /// <summary>Colours at even distances, or whole keys, each as colour@time or alpha@time.</summary>
    static Gradient? ParseGradient(string text)
    {
        if (text.Contains('@')) return ParseGradientKeys(text);
        Color?[] colors = Array.ConvertAll(text.Split(';'), ParseColor);
        if (colors.Contains(null)) return null;
        float step = 1f / Math.Max(1, colors.Length - 1);
        return new Gradient
        {
            colorKeys = [.. colors.Select((c, i) => new GradientColorKey(c!.Value, i * step))],
            alphaKeys = [.. colors.Select((c, i) => new GradientAlphaKey(c!.Value.a, i * step))],
        };
    }

    static Gradient? ParseGradientKeys(string text)
    {
        var gradient = new Gradient();
        System.Collections.Generic.List<GradientColorKey> colors = [];
        System.Collections.Generic.List<GradientAlphaKey> alphas = [];
        foreach (string key in text.Split(';'))
        {
            if (key.Split('@') is not [var value, var at] || Numbers(at) is not [var time]) return null;
            if (Numbers(value) is [var alpha]) alphas.Add(new(alpha, time));
            else if (ParseColor(value) is { } color) colors.Add(new(color, time));
            else return null;
        }
        if (colors.Count > 0) gradient.colorKeys = [.. colors];
        if (alphas.Count > 0) gradient.alphaKeys = [.. alphas];
        return gradient;
    }

    /// <summary>
    /// Numbers between commas, each as "0.5", "0.5f" or "1/2". Null if any is not.
    /// </summary>
    static float[]? Numbers(string text)
    {
        float?[] numbers = Array.ConvertAll(WithoutBrackets(text).Split(','), part =>
            part.Split('/') is [var over, var under] ? Number(over) / Number(under) : Number(part));
        return numbers.Contains(null) ? null : Array.ConvertAll(numbers, number => number!.Value);
    }

    static float? Number(string text) => text.Trim().ToLower() switch
    {
        "inf" or "+inf" => float.PositiveInfinity,
        "-inf" => float.NegativeInfinity,
        var digits => ExactText.ReadFloat(digits.TrimEnd('f')),
    };
}
