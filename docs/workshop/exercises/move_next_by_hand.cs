// Do the compiler's work in C#: write the class that Roslyn makes of this coroutine.
//
//     IEnumerator Run(float duration, float magnitude)
//     {
//         Vector3 origin = transform.position;
//         for (float elapsed = 0f; elapsed < duration; elapsed += Time.deltaTime)
//         {
//             float offset = Random.Range(-magnitude, magnitude);
//             transform.position = origin + Vector3.right * offset;
//             yield return null;
//         }
//         transform.position = origin;
//     }
//
// Use no `yield`. Inside the class, `transform` is `self.transform`. The check compares the scene,
// and after every step `state` and each field that Roslyn has. So give a field its local's name.
#nullable enable
using System.Collections;
using UnityEngine;

public class Shake : MonoBehaviour
{
    [SerializeField] float duration = 0.1f;
    [SerializeField] float magnitude = 0.5f;

    void Start() => StartCoroutine(Run(duration, magnitude));

    // This is all that is left of the method. It runs none of the body.
    public IEnumerator Run(float duration, float magnitude) =>
        new Machine { self = this, duration = duration, magnitude = magnitude };

    sealed class Machine : IEnumerator
    {
        int state;
        object? current;
        public Shake self = null!;
        public float duration;
        public float magnitude;
        // TODO: the locals that are needed after the yield.

        public bool MoveNext()
        {
            switch (state)
            {
                case 0:
                    state = -1;
                    // TODO: the first call.
                    break;
                // TODO: every later call.
                default:
                    return false;
            }
            // TODO: what they have in common.
            return false;
        }

        public object? Current => current;

        public void Reset() => throw new System.NotSupportedException();
    }
}
