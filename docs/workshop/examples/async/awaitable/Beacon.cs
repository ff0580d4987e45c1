// The beacon with Unity's Awaitable.
using UnityEngine;

public class Beacon : MonoBehaviour
{
    void Start() => _ = Run();

    public void Remove() => Destroy(gameObject);

    async Awaitable Run()
    {
        while (true)
        {
            await Pulse();
            await Awaitable.WaitForSecondsAsync(0.4f);
        }
    }

    async Awaitable Pulse()
    {
        for (int step = 5; step >= 0; step--)
        {
            transform.localScale = Vector3.one * (1f + 0.1f * step);
            await Awaitable.NextFrameAsync();
        }
    }
}
