// The hierarchy, searches of it and the life of a script, against Unity's scripting reference.
using System.Linq;
using UnityEngine;

namespace Rules;

internal static class SceneRules
{
    sealed class Listener : MonoBehaviour
    {
        void Ring() => print("ring");
    }

    sealed class EarlyCaller : MonoBehaviour
    {
        void Start() => InvokeRepeating("Ring", 0f, 0.001f);
        void Update() => print("update");
        void Ring() => print("ring");
    }

    sealed class Latecomer : MonoBehaviour
    {
        void Start() => print("start");
        void Update() => print("update");
    }

    static Transform ChildOf(Transform parent, string name)
    {
        Transform child = new GameObject(name).transform;
        child.SetParent(parent);
        return child;
    }

    public static void An_Invoke_without_delay_from_Start_comes_before_the_first_Update(Game game)
    {
        Game.Add<EarlyCaller>();
        game.Run(2).Logs("1:ring", "1:update", "2:update", "2:ring");
    }

    public static void A_script_that_is_added_in_Update_starts_in_that_frame(Game game) =>
        game.AtFirst(() => game.Script.gameObject.AddComponent<Latecomer>())
            .Run(2).Logs("1:start", "2:update");

    public static void Instantiate_keeps_the_local_position_unless_told_to_keep_the_world_one(
        Game game)
    {
        Transform parent = new GameObject().transform;
        Transform original = ChildOf(game.Script.transform, "original");
        (parent.position, game.Script.transform.position) = (Vector3.right, Vector3.up);
        Expect.Equal(Vector3.right, Object.Instantiate(original, parent).position);
        Expect.Equal(Vector3.up, Object.Instantiate(original, parent, true).position);
    }

    public static void A_search_finds_every_active_object_and_no_inactive_one(Game game)
    {
        GameObject[] coins = [new("a") { tag = "Coin" }, new("b") { tag = "Coin" }];
        Expect.Equal(2, GameObject.FindGameObjectsWithTag("Coin").Length);
        coins[0].SetActive(false);
        Expect.Equal((null, coins[1]), (GameObject.Find("a"), GameObject.FindWithTag("Coin")));
        coins[1].SetActive(false);
        Expect.Equal(0, GameObject.FindGameObjectsWithTag("Coin").Length);
    }

    public static void A_search_passes_over_an_inactive_namesake(Game game)
    {
        GameObject[] pool = [new("bullet"), new("bullet")];
        pool[0].SetActive(false);
        Expect.Equal(pool[1], GameObject.Find("bullet"));
    }

    public static void What_a_script_has_destroyed_is_not_made_again_by_a_search(Game game)
    {
        Object.DestroyImmediate(GameObject.Find("door"));
        Object.DestroyImmediate(GameObject.FindWithTag("Enemy"));
        Object.DestroyImmediate(Object.FindObjectOfType<Listener>());
        Expect.Equal((null, null), (GameObject.Find("door"), GameObject.FindWithTag("Enemy")));
        Expect.Equal(0, Object.FindObjectsOfType<Listener>().Length);
    }

    public static void The_components_of_an_inactive_child_count_only_when_asked_for(Game game)
    {
        GameObject child = ChildOf(game.Script.transform, "lamp").gameObject;
        Light light = child.AddComponent<Light>();
        child.SetActive(false);
        Expect.Equal(0, game.Script.GetComponentsInChildren<Light>().Length);
        Expect.Equal(light, game.Script.GetComponentInChildren<Light>(includeInactive: true));
    }

    public static void An_inactive_object_gets_no_message(Game game)
    {
        GameObject target = Game.Add<Listener>().gameObject;
        target.SetActive(false);
        target.SendMessage("Ring");
        game.Logs("0:gameObject.SetActive(false)", "0:gameObject.SendMessage(\"Ring\")");
    }

    public static void Find_follows_a_path_of_children(Game game)
    {
        Transform hand = ChildOf(ChildOf(game.Script.transform, "arm"), "hand");
        Expect.Equal(hand, game.Script.transform.Find("arm/hand"));
    }

    public static void A_child_can_change_its_place_among_its_siblings(Game game)
    {
        Transform parent = game.Script.transform;
        Transform a = ChildOf(parent, "a"), b = ChildOf(parent, "b"), c = ChildOf(parent, "c");
        a.SetAsLastSibling();
        c.SetAsFirstSibling();
        b.SetSiblingIndex(99);
        Expect.Equal("cab", string.Concat(parent.Cast<Transform>().Select(child => child.name)));
    }

    public static void The_offsets_of_a_rectangle_are_its_corners(Game game)
    {
        var rectangle = game.Script.GetComponent<RectTransform>();
        rectangle.sizeDelta = new(200f, 200f);
        Expect.Equal(new Vector2(-100f, -100f), rectangle.offsetMin);
        rectangle.offsetMax = new(0f, 100f);
        Expect.Equal(new Vector2(-100f, -100f), rectangle.offsetMin);
        Expect.Equal(new Vector2(100f, 200f), rectangle.sizeDelta);
        Expect.Equal(new Vector2(-50f, 0f), rectangle.anchoredPosition);
    }
}
