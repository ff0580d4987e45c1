// Starting a coroutine, and what each yield waits for.
using StandIn;
using UnityEngine;
using static Rules.Game;

namespace Rules;

internal static class WaitingRules
{
    public static void StartCoroutine_runs_the_routine_at_once_up_to_its_first_yield(Game game)
    {
        Expect.Equal(true, game.Start("before", null, "after") != null);
        game.Logs("0:before");
    }

    public static void StartCoroutine_returns_null_if_the_routine_never_yields(Game game)
    {
        Expect.Equal(null, game.Start("done"));
        Expect.Equal(null, game.Start(Throw("oops")));
    }

    public static void A_wait_that_times_out_calls_its_action_and_ends(Game game)
    {
        var limit = System.TimeSpan.FromMilliseconds(25);
        Time.timeScale = 0.5f;
        game.Play(Yield(() => new WaitUntil(() => false, limit, () => Debug.Log("late"))), "real")
            .Play(Yield(() => new WaitWhile(() => true, limit, () => { }, WaitTimeoutMode.InGameTime)),
                "scaled")
            .Play(Yield(() => new WaitUntil(() => Time.frameCount == 2, limit, () => Debug.Log("no"))),
                "met")
            .Run(9).Logs("2:met", "4:late", "4:real", "7:scaled");
    }

    public static void Nothing_starts_on_an_inactive_object(Game game)
    {
        game.Script.gameObject.SetActive(false);
        Expect.Equal(null, game.Start("ran", null));
        game.Logs("0:gameObject.SetActive(false)",
            "0:Coroutine could not be started: the game object is inactive");
    }

    public static void Null_resumes_in_the_next_frame_even_if_yielded_in_a_fixed_step(Game game) =>
        game.Play(new WaitForFixedUpdate(), "a", null, "b").Run(4).Logs("2:a", "3:b");

    public static void Any_other_object_acts_as_null(Game game) =>
        game.Play(0, "a", Yield(() => "text"), "b").Run(4).Logs("2:a", "3:b");

    public static void WaitForSeconds_takes_the_frames_that_Unity_users_report(Game game)
    {
        float[] durations = [1f, 0.105f, 0.005f, 0f];
        foreach (float t in durations) game.Play(new WaitForSeconds(t), $"{t}");
        game.Run(110).Logs("2:0", "2:0.005", "12:0.105", "102:1");
    }

    public static void WaitForSeconds_counts_scaled_time(Game game)
    {
        Time.timeScale = 0.5f;
        game.Play(new WaitForSeconds(1f), "up").Run(210).Logs("202:up");
    }

    public static void A_wait_of_zero_or_less_queues_with_the_null_waiters(Game game)
    {
        game.Play(new WaitForSeconds(float.NegativeInfinity), "a");
        game.Play(new WaitForSeconds(0f), "b").Play(null, "c").Run(2).Logs("2:a", "2:b", "2:c");
    }

    public static void A_wait_of_NaN_or_infinity_can_never_resume(Game game)
    {
        game.Play(new WaitForSeconds(float.NaN), "a");
        game.Play(new WaitForSeconds(float.PositiveInfinity), "b").Run(1);
        Expect.Equal(false, Scheduler.IsRunning);
        game.Run(10).Logs();
    }

    public static void One_WaitForSeconds_can_be_cached_and_shared(Game game)
    {
        var wait = new WaitForSeconds(0.025f);
        game.Play(wait, "a", wait, "b").Play(null, wait, "c").Run(9).Logs("4:a", "5:c", "7:b");
    }

    public static void End_of_frame_is_this_frames_unless_it_is_yielded_from_there(Game game) =>
        game.Play(new WaitForEndOfFrame(), "a", new WaitForEndOfFrame(), "b")
            .Run(3).Logs("1:a", "2:b");

    public static void WaitForFixedUpdate_resumes_once_in_each_fixed_step(Game game)
    {
        var step = new WaitForFixedUpdate();
        game.Dt = 0.04f;
        game.Play(step, "a", step, "b", step, "c").Run(3).Logs("2:a", "2:b", "3:c");
    }

    public static void WaitUntil_tests_at_the_yield_and_then_with_the_null_waiters(Game game)
    {
        var until = new WaitUntil(() =>
        {
            Debug.Log("test");
            return Time.frameCount == 2;
        });
        game.Play(null, "a").Play(until, "go").Play(null, "b");
        game.Run(4).Logs("1:test", "2:a", "2:test", "2:go", "2:b");
    }

    public static void WaitWhile_resumes_in_the_frame_in_which_its_predicate_fails(Game game) =>
        game.Play(new WaitWhile(() => Time.frameCount < 4), "go").Run(6).Logs("4:go");

    public static void A_predicate_that_holds_at_the_yield_costs_a_frame_and_one_test(Game game)
    {
        int tests = 0;
        game.Play(new WaitUntil(() => ++tests == 1), "go").Run(3).Logs("2:go");
        Expect.Equal(1, tests);
    }

    public static void A_predicate_that_throws_ends_its_coroutine(Game game) =>
        game.Play(new WaitUntil(() => throw new System.Exception("oops")), "go")
            .Run(3).Logs("1:oops");

    public static void A_realtime_wait_ignores_time_scale_and_sets_its_deadline_on_use(Game game)
    {
        Time.timeScale = 0f;
        var wait = new WaitForSecondsRealtime(0.025f);
        game.Play(null, wait, "a", wait, "b").Run(10).Logs("5:a", "8:b");
    }
}
