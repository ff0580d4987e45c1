// The beacon with Awaitable, and with a token that ends it when its object is destroyed.
using System.Threading;
using UnityEngine;

public class Beacon : MonoBehaviour
{
    void Start() => _ = Run(destroyCancellationToken);

    public void Remove() => Destroy(gameObject);

    async Awaitable Run(CancellationToken token)
    {
        while (true)
        {
            await Pulse(token);
            await Awaitable.WaitForSecondsAsync(0.4f, token);
        }
    }

    async Awaitable Pulse(CancellationToken token)
    {
        for (int step = 5; step >= 0; step--)
        {
            transform.localScale = Vector3.one * (1f + 0.1f * step);
            await Awaitable.NextFrameAsync(token);
        }
    }
}
