// The beacon with .NET's Task.
using System.Threading.Tasks;
using UnityEngine;

public class Beacon : MonoBehaviour
{
    void Start() => _ = Run();

    public void Remove() => Destroy(gameObject);

    async Task Run()
    {
        while (true)
        {
            await Pulse();
            await Task.Delay(400);
        }
    }

    async Task Pulse()
    {
        for (int step = 5; step >= 0; step--)
        {
            transform.localScale = Vector3.one * (1f + 0.1f * step);
            await Task.Yield();
        }
    }
}
