// The documented formulas, and the random generator that is shared with the C++ engine.
using System.Linq;
using UnityEngine;

namespace Rules;

internal static class MathsRules
{
    public static void Lerp_clamps_t_and_works_per_component(Game game)
    {
        Expect.Equal((3f, 6f), (Mathf.Lerp(2f, 6f, 0.25f), Mathf.Lerp(2f, 6f, 7f)));
        Expect.Equal(new Vector3(1, 2, 3), Vector3.Lerp(Vector3.zero, new(2, 4, 6), 0.5f));
        Expect.Equal(Color.red, Color.Lerp(Color.red, Color.blue, -1f));
    }

    public static void MoveTowards_never_overshoots(Game game) =>
        Expect.Equal((-2f, 1f), (Mathf.MoveTowards(0f, -5f, 2f), Mathf.MoveTowards(0f, 1f, 2f)));

    public static void Repeat_wraps_and_PingPong_bounces(Game game) =>
        Expect.Equal((2f, 1f), (Mathf.Repeat(-1f, 3f), Mathf.PingPong(5f, 3f)));

    public static void SmoothStep_is_the_clamped_cubic(Game game) =>
        Expect.Equal((5f, 32f), (Mathf.SmoothStep(0f, 32f, 0.25f), Mathf.SmoothStep(0f, 32f, 2f)));

    public static void Sin_Cos_Sqrt_and_Pow_round_a_double(Game game) => Expect.Equal(
        (-8.742278e-8f, -4.371139e-8f, 1.4142135f, 1.4142135f),
        (Mathf.Sin(Mathf.PI), Mathf.Cos(Mathf.PI / 2), Mathf.Sqrt(2f), Mathf.Pow(2f, 0.5f)));

    public static void Vectors_are_equal_below_a_distance_of_one_hundred_thousandth(Game game) =>
        Expect.Equal((true, false),
            (Vector3.zero == Vector3.up * 0.9e-5f, Vector3.zero == Vector3.up * 1.1e-5f));

    public static void Euler_angles_apply_Z_then_X_then_Y(Game game)
    {
        // Z takes right to up, X takes up to forward, and Y takes forward to right.
        Expect.Near(Vector3.right, Quaternion.Euler(90f, 90f, 90f) * Vector3.right);
        Expect.Near(new Vector3(10, 200, 330), Quaternion.Euler(10f, 200f, -30f).eulerAngles);
    }

    public static void Rotate_multiplies_on_the_right(Game game)
    {
        Transform transform = game.Script.transform;
        transform.rotation = Quaternion.Euler(30f, 0f, 0f);
        transform.Rotate(0f, 45f, 0f);
        Expect.Equal(Quaternion.Euler(30f, 0f, 0f) * Quaternion.Euler(0f, 45f, 0f),
            transform.rotation);
    }

    public static void Random_is_SplitMix64(Game game)
    {
        Random.InitState(0); // The first output for this seed is 0xE220A8397B1DCDAF.
        Expect.Equal(0xE220A8 / 16777215f, Random.value);
    }

    public static void A_random_float_range_includes_its_maximum(Game game)
    {
        bool reached = false;
        for (int i = 0; i < 200_000_000 && !reached; i++) reached = Random.Range(0f, 1f) == 1f;
        Expect.Equal(true, reached);
    }

    public static void A_random_int_range_excludes_its_maximum(Game game)
    {
        var drawn = Enumerable.Range(0, 100).Select(_ => Random.Range(1, 4)).Distinct().OrderBy(n => n);
        Expect.Equal("1 2 3", string.Join(' ', drawn));
        Expect.Equal(5, Random.Range(5, 5));
    }

    public static void A_random_int_range_may_run_downwards(Game game)
    {
        var drawn = Enumerable.Range(0, 100).Select(_ => Random.Range(4, 1)).Distinct().OrderBy(n => n);
        Expect.Equal("2 3 4", string.Join(' ', drawn));
        Random.InitState(0); // The first output, 0xE220A8397B1DCDAF, ends in a 5 in decimal.
        Expect.Equal(15, Random.Range(20, 10));
    }
}
