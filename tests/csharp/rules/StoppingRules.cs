// The ways in which a coroutine ends early.
using System.Collections;
using UnityEngine;
using static Rules.Game;

namespace Rules;

internal static class StoppingRules
{
    sealed class Named : MonoBehaviour
    {
        public IEnumerator Say(string text) => Routine(null, text);
    }

    public static void StopCoroutine_stops_one_coroutine_by_handle_or_by_iterator(Game game)
    {
        IEnumerator body = Routine(null, "b");
        game.Script.StartCoroutine(body);
        game.Start(null, "c");
        game.Script.StopCoroutine(game.Start(null, "a"));
        game.Script.StopCoroutine(body);
        game.Run(2).Logs("1:c");
    }

    public static void Stopping_by_name_stops_only_what_was_started_by_name(Game game)
    {
        Named script = Add<Named>();
        script.StartCoroutine("Say", "by name");
        script.StartCoroutine(script.Say("by iterator"));
        script.StopCoroutine("Say");
        game.Run(2).Logs("1:by iterator");
    }

    public static void Stopping_by_name_stops_only_the_first_of_that_name(Game game)
    {
        Named script = Add<Named>();
        script.StartCoroutine("Say", "first");
        script.StartCoroutine("Say", "second");
        script.StopCoroutine("Say");
        game.Run(2).Logs("1:second");
    }

    public static void Stopping_null_throws(Game game) =>
        game.Play(Do(() => game.Script.StopCoroutine((Coroutine?)null)), "never")
            .Play(Do(() => game.Script.StopCoroutine((IEnumerator?)null)), "never")
            .Run(1).Logs("1:StopCoroutine was given null", "1:StopCoroutine was given null");

    public static void A_stale_handle_stops_nothing(Game game)
    {
        Coroutine? stale = game.Start(0);
        game.Run(1).Start(null, "alive");
        game.Script.StopCoroutine(stale);
        game.Run(1).Logs("2:alive");
    }

    public static void StopAllCoroutines_stops_those_of_one_script(Game game)
    {
        Add<Named>().StartCoroutine("Say", "other");
        game.Start(null, "a");
        game.Start(new WaitForSeconds(0.01f), "b");
        game.Script.StopAllCoroutines();
        game.Run(5).Logs("1:other");
    }

    public static void Destroy_stops_coroutines_after_Update_and_before_the_end_of_frame(Game game)
    {
        game.Start(null, "still", new WaitForEndOfFrame(), "never");
        game.AtFirst(() => Object.Destroy(game.Script.gameObject)).Run(3);
        game.Logs("1:Destroy(gameObject)", "1:still");
        Expect.Equal(true, game.Script == null);
    }

    public static void Destroy_at_the_end_of_frame_takes_effect_in_that_frame(Game game)
    {
        object destroy = Do(() => Object.Destroy(game.Script.gameObject));
        game.Play(new WaitForEndOfFrame(), destroy, null, "never").Run(3);
        game.Logs("1:Destroy(gameObject)");
    }

    public static void Deactivating_stops_coroutines_for_good(Game game)
    {
        game.Start(null, "never");
        game.Script.gameObject.SetActive(false);
        game.Script.gameObject.SetActive(true);
        game.Run(2).Logs("0:gameObject.SetActive(false)", "0:gameObject.SetActive(true)");
    }

    public static void Disabling_a_script_does_not_stop_its_coroutines(Game game) =>
        game.Play(Do(() => game.Script.enabled = false), null, "on")
            .Run(2).Logs("1:Empty.enabled = false", "2:on");

    public static void A_coroutine_that_stops_itself_runs_on_to_its_next_yield(Game game) =>
        game.Play(Do(game.Script.StopAllCoroutines), "still", Routine("child"), "never")
            .Run(3).Logs("1:still");

    public static void Stopping_does_not_run_finally_blocks(Game game)
    {
        game.Script.StopCoroutine(game.Script.StartCoroutine(Guarded("stopped")));
        game.Script.StartCoroutine(Guarded("finished"));
        game.Run(2).Logs("1:finished");

        static IEnumerator Guarded(string text)
        {
            try { yield return null; }
            finally { Debug.Log(text); }
        }
    }

    public static void An_exception_is_logged_and_ends_only_its_own_coroutine(Game game) =>
        game.Play(null, Throw("oops"), "never").Play(null, "a", null, "b")
            .Run(4).Logs("2:oops", "2:a", "3:b");
}
