// The beacon with UniTask, whose source --package has to name.
using System.Threading;
using Cysharp.Threading.Tasks;
using UnityEngine;

public class Beacon : MonoBehaviour
{
    void Start() => Run(destroyCancellationToken).Forget();

    public void Remove() => Destroy(gameObject);

    async UniTask Run(CancellationToken token)
    {
        while (true)
        {
            await Pulse(token);
            await UniTask.Delay(400, cancellationToken: token);
        }
    }

    async UniTask Pulse(CancellationToken token)
    {
        for (int step = 5; step >= 0; step--)
        {
            transform.localScale = Vector3.one * (1f + 0.1f * step);
            await UniTask.NextFrame(token);
        }
    }
}
