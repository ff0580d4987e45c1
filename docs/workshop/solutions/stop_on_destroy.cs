// Destroy cancels the token, and the wait that holds it then throws, which ends the method. Nothing
// awaits Run, so that exception is dropped. From an `async void` method it would be logged.
using System.Threading;
using UnityEngine;

public class Bomb : MonoBehaviour
{
    [SerializeField] int ticks = 3;
    [SerializeField] float tickTime = 0.1f;

    void Start() => _ = Run(destroyCancellationToken);

    public void Defuse() => Destroy(gameObject);

    async Awaitable Run(CancellationToken token)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            Debug.Log("tick");
            await Awaitable.WaitForSecondsAsync(tickTime, token);
        }
        for (int step = 1; step <= 4; step++)
        {
            transform.localScale = Vector3.one * (1f + 0.25f * step);
            await Awaitable.NextFrameAsync(token);
        }
        Debug.Log("boom");
    }
}
