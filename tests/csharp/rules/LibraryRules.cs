// The parts of the stand-in that only users' scripts reach, against what Unity documents of them.
using StandIn;
using UnityEngine;

namespace Rules;

internal static class LibraryRules
{
    sealed class Caller : MonoBehaviour
    {
        void Ring() => print("ring");
    }

    public static void A_child_moves_turns_and_scales_with_its_parent(Game game)
    {
        Transform parent = new GameObject().transform, child = new GameObject().transform;
        child.position = Vector3.right;
        child.SetParent(parent);
        parent.SetPositionAndRotation(Vector3.up, Quaternion.Euler(0f, 90f, 0f));
        parent.localScale = Vector3.one * 2f;
        Expect.Near(new Vector3(0f, 1f, -2f), child.position);
        child.position = Vector3.zero;
        Expect.Near(new Vector3(0f, -0.5f, 0f), child.localPosition);
    }

    public static void Deactivating_a_parent_stops_the_coroutines_of_its_children(Game game)
    {
        var parent = new GameObject("parent");
        game.Script.transform.SetParent(parent.transform);
        game.Start(null, "never");
        parent.SetActive(false);
        game.Run(2).Logs("0:parent.SetActive(false)");
    }

    public static void LookRotation_aims_forward_and_keeps_the_horizon_level(Game game)
    {
        Expect.Near(new Vector3(315f, 90f, 0f), Quaternion.LookRotation(new(1, 1, 0)).eulerAngles);
        Expect.Near(Vector3.up, Quaternion.LookRotation(Vector3.back) * Vector3.up);
    }

    public static void Slerp_turns_evenly_and_the_short_way_round(Game game)
    {
        Quaternion to = Quaternion.Euler(0f, 240f, 0f);
        Expect.Near(330f, Quaternion.Slerp(Quaternion.identity, to, 0.25f).eulerAngles.y);
        Expect.Near(new Vector3(1f, 1f, 0f).normalized * 2f,
            Vector3.Slerp(Vector3.right, Vector3.up * 3f, 0.5f));
    }

    public static void SmoothDamp_reaches_its_target_without_overshooting(Game game)
    {
        float at = 0f, velocity = 100f;
        for (int i = 0; i < 200; i++)
        {
            at = Mathf.SmoothDamp(at, 1f, ref velocity, 0.2f, Mathf.Infinity, 0.01f);
            Expect.Equal(true, at is > 0f and <= 1f);
        }
        Expect.Near(1f, at);
    }

    public static void A_curve_is_a_cubic_between_its_keys_and_clamps_or_wraps_outside(Game game)
    {
        var ease = AnimationCurve.EaseInOut(0f, 0f, 2f, 32f);
        Expect.Equal((5f, 32f), (ease.Evaluate(0.5f), ease.Evaluate(9f)));
        ease.postWrapMode = WrapMode.PingPong;
        Expect.Equal(5f, ease.Evaluate(3.5f));
        Expect.Equal(1.5f, AnimationCurve.Linear(0f, 1f, 4f, 3f).Evaluate(1f));
    }

    public static void Colours_convert_to_and_from_HSV_and_hex(Game game)
    {
        Expect.Equal(new Color(0.5f, 1f, 0f), Color.HSVToRGB(0.25f, 1f, 1f));
        Color.RGBToHSV(new Color(0f, 0.25f, 0.5f), out float h, out float s, out float v);
        Expect.Near(new Vector3(7f / 12f, 1f, 0.5f), new Vector3(h, s, v));
        ColorUtility.TryParseHtmlString("#f80", out Color orange);
        Expect.Equal("FF8800FF", ColorUtility.ToHtmlStringRGBA(orange));
    }

    public static void Web_colours_parse_by_name(Game game)
    {
        Expect.Equal(true, ColorUtility.TryParseHtmlString("Orange", out Color orange));
        Expect.Equal("FFA500", ColorUtility.ToHtmlStringRGB(orange));
    }

    public static void Without_hdr_a_colour_from_HSV_is_clamped(Game game)
    {
        Expect.Equal(new Color(2f, 2f, 2f), Color.HSVToRGB(0f, 0f, 2f));
        Expect.Equal(Color.white, Color.HSVToRGB(0f, 0f, 2f, hdr: false));
    }

    public static void A_gradient_sorts_its_keys(Game game)
    {
        var gradient = new Gradient();
        gradient.SetKeys(
            [new(Color.blue, 1f), new(Color.red, 0f), new(Color.green, 0.5f)],
            [new(0f, 1f), new(1f, 0f)]);
        Expect.Equal(new Color(0f, 0f, 1f, 0f), gradient.Evaluate(1f));
        Expect.Equal(new Color(0.5f, 0.5f, 0f, 0.75f), gradient.Evaluate(0.25f));
    }

    public static void A_fixed_gradient_gives_the_colour_of_the_next_key(Game game)
    {
        var gradient = new Gradient { mode = GradientMode.Fixed };
        gradient.colorKeys = [new(Color.red, 0.5f), new(Color.blue, 1f)];
        Expect.Equal((Color.red, Color.blue), (gradient.Evaluate(0.4f), gradient.Evaluate(0.6f)));
    }

    public static void A_slider_can_round_its_value_and_be_set_without_its_listeners(Game game)
    {
        var slider = game.Script.GetComponent<UnityEngine.UI.Slider>();
        slider.onValueChanged.AddListener(value => Debug.Log($"heard {value}"));
        slider.SetValueWithoutNotify(0.25f);
        slider.wholeNumbers = true;
        slider.value = 0.75f;
        game.Logs("0:Slider.value = 0.25", "0:Slider.wholeNumbers = true", "0:Slider.value = 1",
            "0:heard 1");
    }

    public static void SetText_fills_in_numbers_and_makes_no_garbage(Game game)
    {
        var label = game.Script.GetComponent<TMPro.TMP_Text>();
        System.Action fill = () => label.SetText("{0} {1:2} {2:00.0} {7}", 4, 6.349f, 3.5f);
        Messages.Send(fill); // Mono makes a method's string literals at its first call.
        (label.text, game.Bytes) = ("", 0);
        Messages.Send(fill);
        Expect.Equal(("4 6.35 03.5 {7}", 0L), (label.text, game.Bytes));
        label.SetText("{0:#} {1}", 12f, 2e9f);
        Expect.Equal("12 2000000000", label.text);
    }

    public static void A_key_that_is_moved_onto_another_keeps_its_time(Game game)
    {
        var curve = AnimationCurve.Linear(0f, 0f, 1f, 1f);
        Expect.Equal(0, curve.MoveKey(0, new(1f, 5f)));
        Expect.Equal((2, 5f), (curve.length, curve.Evaluate(0f)));
    }

    public static void Turning_away_stops_at_the_opposite_direction(Game game)
    {
        Expect.Near(Vector3.down, Vector3.RotateTowards(Vector3.right, Vector3.up, -3f, 0f));
        Quaternion to = Quaternion.Euler(0f, 90f, 0f);
        Expect.Near(270f, Quaternion.RotateTowards(Quaternion.identity, to, -170f).eulerAngles.y);
    }

    public static void A_toggle_tells_its_listeners_of_each_change(Game game)
    {
        var toggle = game.Script.GetComponent<UnityEngine.UI.Toggle>();
        int changes = 0;
        toggle.onValueChanged.AddListener(_ => changes++);
        foreach (bool isOn in new[] { true, true, false }) toggle.isOn = isOn;
        Expect.Equal(2, changes);
    }

    public static void InvokeRepeating_calls_on_scaled_time_until_it_is_cancelled(Game game)
    {
        Caller caller = Game.Add<Caller>();
        game.Dt = 0.25f;
        game.AtFirst(() => caller.InvokeRepeating("Ring", 0.25f, 0.5f)).Run(5);
        caller.CancelInvoke();
        game.Run(5).Logs("2:ring", "4:ring");
    }

    public static void A_press_is_down_for_one_frame_under_each_name_of_its_key(Game game)
    {
        Keyboard.Press("space", frame: 2);
        static string Read() => $"{Input.GetButtonDown("Jump")} {Input.GetKeyUp(KeyCode.Space)}";
        object report = Game.Do(() => Debug.Log(Read()));
        game.Play(report, null, report, null, report);
        game.Run(3).Logs("1:False False", "2:True False", "3:False True");
    }

    public static void Rich_text_tags_do_not_count_as_characters(Game game)
    {
        var label = game.Script.GetComponent<TMPro.TMP_Text>();
        label.text = "a <b>bold</b> <";
        Expect.Equal((8, 3), (label.textInfo.characterCount, label.textInfo.wordCount));
    }
}
