// The for loop comes apart: its initialiser runs on the first call, and its step on each later one.
// `origin` and `elapsed` are read after the yield, so they are fields. `offset` stays a local.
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
        Vector3 origin;
        float elapsed;

        public bool MoveNext()
        {
            switch (state)
            {
                case 0:
                    state = -1;
                    origin = self.transform.position;
                    elapsed = 0f;
                    break;
                case 1:
                    state = -1;
                    elapsed += Time.deltaTime;
                    break;
                default:
                    return false;
            }
            if (elapsed < duration)
            {
                float offset = Random.Range(-magnitude, magnitude);
                self.transform.position = origin + Vector3.right * offset;
                current = null;
                state = 1;
                return true;
            }
            self.transform.position = origin;
            return false;
        }

        public object? Current => current;

        public void Reset() => throw new System.NotSupportedException();
    }
}
