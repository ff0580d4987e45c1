// TextMeshPro's text components. There is no font and no layout, so all that is known about a text
// is its characters: those outside rich-text tags are the ones that count as visible.
using System.Collections.Generic;
using System.Text.RegularExpressions;
using StandIn;
using UnityEngine;

namespace TMPro;

public enum TextAlignmentOptions { TopLeft, Top, TopRight, Left, Center, Right, Bottom }

[System.Flags]
public enum FontStyles { Normal = 0, Bold = 1, Italic = 2, Underline = 4 }

public sealed class TMP_FontAsset : Object;

public record struct TMP_CharacterInfo(char character, int index, bool isVisible);

public sealed class TMP_TextInfo
{
    string? described;

    public TMP_CharacterInfo[] characterInfo { get; private set; } = [];
    public int characterCount => characterInfo.Length;
    public int wordCount { get; private set; }

    internal TMP_TextInfo Describing(string text)
    {
        if (ReferenceEquals(text, described)) return this;
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        var found = new List<TMP_CharacterInfo>();
        wordCount = 0;
        for (int i = 0; i < text.Length; i++)
        {
            if (text[i] == '<' && text.IndexOf('>', i) is >= 0 and int endOfTag)
            {
                i = endOfTag;
                continue;
            }
            bool isVisible = !char.IsWhiteSpace(text[i]);
            if (isVisible && found is [] or [.., { isVisible: false }]) wordCount++;
            found.Add(new(text[i], i, isVisible));
        }
        (described, characterInfo) = (text, [.. found]);
        return this;
    }
}

public class TMP_Text : UnityEngine.UI.MaskableGraphic
{
    readonly TMP_TextInfo info = new();

    string? shown;

    /// <summary>SetText can leave the text in a buffer, from which the next read has to make a string.</summary>
    bool isInBuffer;
    bool hasOwnMaterial;

    public string text
    {
        get
        {
            if (isInBuffer) Garbage.Note("TMP_Text.text");
            isInBuffer &= !Meter.IsScriptRunning;
            return Alive(shown) ?? UnsetText();
        }
        set => (shown, isInBuffer) = (ShowText(value), false);
    }

    public TMP_TextInfo textInfo => info.Describing(Alive(shown) ?? UnsetText());
    public float alpha { get => color.a; set => color = (tint ?? Color.white) with { a = value }; }
    public Color32 faceColor { get => color; set => color = value; }
    public int maxVisibleCharacters { get => Alive(field); set => field = Logged(value); } = 99999;
    public int maxVisibleWords { get => Alive(field); set => field = Logged(value); } = 99999;
    public float fontSize { get => Alive(field); set => field = Logged(value); } = 36f;
    public float characterSpacing { get => Alive(field); set => field = Logged(value); }
    public float outlineWidth { get => Alive(field); set => field = Logged(value); }
    public bool richText { get => Alive(field); set => field = Logged(value); } = true;
    public bool enableWordWrapping { get => Alive(field); set => field = Logged(value); } = true;
    public TMP_FontAsset? font { get => Alive(field); set => field = Logged(value); }
    public FontStyles fontStyle { get => Alive(field); set => field = Logged(value); }
    public TextAlignmentOptions alignment { get => Alive(field); set => field = Logged(value); }
    public Color32 outlineColor
    {
        get => Alive(field);
        set => field = Logged(value);
    } = Color.black;
    public float preferredWidth => Assumed(100f);
    public float preferredHeight => Assumed(100f);
    public Material fontSharedMaterial { get => material; set => material = value; }

    /// <summary>In Unity the first read puts a copy in place of the shared material.</summary>
    public Material fontMaterial
    {
        get
        {
            if (!hasOwnMaterial) Garbage.Note("TMP_Text.fontMaterial");
            hasOwnMaterial = true;
            return material;
        }
        set => material = value;
    }

    public void SetText(string sourceText, bool syncTextInputBox = true) => text = sourceText;

    public void SetText(System.Text.StringBuilder sourceText)
    {
        RequireAlive();
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        (text, isInBuffer) = (sourceText.ToString(), true);
    }

    /// <summary>
    /// Fills in {0}, {1:2} (two decimals) or {1:00.0}. Scripts call it because it makes no garbage.
    /// </summary>
    public void SetText(string sourceText, float arg0, float? arg1 = null, float? arg2 = null,
        float? arg3 = null, float? arg4 = null, float? arg5 = null, float? arg6 = null,
        float? arg7 = null)
    {
        RequireAlive();
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        text = Fill(sourceText, [arg0, arg1, arg2, arg3, arg4, arg5, arg6, arg7]);
        isInBuffer = true;
    }

    /// <summary>Has nothing to do, because textInfo is always up to date.</summary>
    public void ForceMeshUpdate(bool ignoreActiveState = false, bool forceTextReparsing = false) { }

    static string Fill(string format, float?[] numbers) =>
        Regex.Replace(format, @"\{(\d)(?::([\d.,#]+))?\}", hole =>
        {
            int index = hole.Groups[1].Value[0] - '0';
            string style = hole.Groups[2].Value;
            if (index >= numbers.Length || numbers[index] is not { } number) return hole.Value;
            return number.ToString(style switch
            {
                "" => "0.#########",
                [>= '0' and <= '9'] => "F" + style,
                _ => style,
            });
        });
}

public class TextMeshPro : TMP_Text
{
    public int sortingOrder { get => Alive(field); set => field = Logged(value); }
}

public class TextMeshProUGUI : TMP_Text;

public class TMP_InputField : UnityEngine.UI.InputField;
