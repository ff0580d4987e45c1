// What a search finds once a script has destroyed or hidden something, and the pools.
using System;
using UnityEngine;
using UnityEngine.Pool;
using UnityEngine.UI;
using Object = UnityEngine.Object;

namespace Rules;

internal static class SearchRules
{
    public static void A_destroyed_child_is_not_made_again(Game game)
    {
        Transform parent = game.Script.transform;
        Object.DestroyImmediate(parent.Find("Lid")!.gameObject);
        Expect.Equal(null, parent.Find("Lid"));
        Expect.Equal(null, parent.Find("Lid/Hinge"));
        Expect.Equal(0, parent.childCount);
        Expect.Equal(true, Throws<ArgumentOutOfRangeException>(() => parent.GetChild(0)));
        Expect.Equal("Base", parent.Find("Base")!.name);
    }

    public static void A_child_that_was_moved_away_is_not_made_again(Game game)
    {
        game.Script.transform.Find("Lid")!.SetParent(null);
        Expect.Equal(null, game.Script.transform.Find("Lid"));
    }

    public static void A_visitor_that_leaves_takes_no_child_of_the_scene_with_it(Game game)
    {
        Transform visitor = new GameObject("visitor").transform;
        visitor.SetParent(game.Script.transform);
        visitor.SetParent(null);
        Expect.Equal("child 0", game.Script.transform.GetChild(0).name);
    }

    public static void A_destroyed_component_is_not_made_again(Game game)
    {
        Object.DestroyImmediate(game.Script.GetComponent<BoxCollider>());
        Expect.Equal(null, game.Script.GetComponent<Collider>());
    }

    public static void A_search_by_type_finds_an_inactive_object_only_if_asked_to(Game _)
    {
        Light lamp = Object.FindObjectOfType<Light>();
        lamp.gameObject.SetActive(false);
        Expect.Equal(null, Object.FindObjectOfType<Light>());
        Expect.Equal(0, Object.FindObjectsOfType<Light>().Length);
        Expect.Equal(lamp, Object.FindObjectOfType<Light>(includeInactive: true));
        Expect.Equal(lamp, Object.FindAnyObjectByType<Light>(FindObjectsInactive.Include));
    }

    public static void A_RectTransform_takes_the_place_of_a_plain_transform(Game game)
    {
        Transform plain = game.Script.transform.GetChild(1);
        Transform below = plain.GetChild(0);
        Expect.Equal(false, plain is RectTransform);

        int id = plain.GetInstanceID();
        RectTransform rect = plain.GetComponent<Image>().rectTransform;
        Expect.Equal(id, rect.GetInstanceID());
        plain.localPosition = Vector3.one;
        Expect.Equal(Vector2.one, rect.anchoredPosition);
        Expect.Equal(true, rect == plain && below.parent is RectTransform);
        Expect.Equal(true, game.Script.transform.GetChild(1) is RectTransform);
        Expect.Equal(1, plain.GetSiblingIndex());
        Object.DestroyImmediate(rect.gameObject);
        Expect.Equal(true, plain == null);
    }

    public static void A_pool_gives_back_the_last_object_and_destroys_what_does_not_fit(Game game)
    {
        int made = 0;
        using var pool = new ObjectPool<string>(() => $"item {++made}", item => Debug.Log($"get {item}"),
            item => Debug.Log($"release {item}"), item => Debug.Log($"destroy {item}"), maxSize: 1);
        (string first, string second) = (pool.Get(), pool.Get());
        pool.Release(first);
        Expect.Equal(true, Throws<InvalidOperationException>(() => pool.Release(first)));
        pool.Release(second);
        using (pool.Get(out _)) Expect.Equal((1, 0), (pool.CountActive, pool.CountInactive));
        game.Logs("0:get item 1", "0:get item 2", "0:release item 1", "0:release item 2", "0:destroy item 2",
            "0:get item 1", "0:release item 1");
    }

    public static void A_pooled_list_comes_back_empty(Game _)
    {
        var list = ListPool<int>.Get();
        list.Add(1);
        ListPool<int>.Release(list);
        Expect.Equal(true, ReferenceEquals(list, ListPool<int>.Get()) && list.Count == 0);
    }

    static bool Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
            return false;
        }
        catch (T)
        {
            return true;
        }
    }
}
