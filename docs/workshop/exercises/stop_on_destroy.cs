// Rewrite this coroutine as an async method that returns Awaitable, with no coroutine left.
//
// The bomb must do the same in every frame, at any time scale. Defuse destroys it, and that ends a
// coroutine wherever it waits. After Defuse your method must do nothing more either, and must log
// no error. Leave Defuse and the serialized fields as they are. To watch a bomb being defused, run:
//
//     tracecmp stop_on_destroy.cs --call Defuse@10
using System.Collections;
using UnityEngine;

public class Bomb : MonoBehaviour
{
    [SerializeField] int ticks = 3;
    [SerializeField] float tickTime = 0.1f;

    void Start() => StartCoroutine(Run());

    public void Defuse() => Destroy(gameObject);

    IEnumerator Run()
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            Debug.Log("tick");
            yield return new WaitForSeconds(tickTime);
        }
        for (int step = 1; step <= 4; step++)
        {
            transform.localScale = Vector3.one * (1f + 0.25f * step);
            yield return null;
        }
        Debug.Log("boom");
    }
}
