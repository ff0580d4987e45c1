// The catalog's Countdown, with its iterator's class written by hand.
#nullable enable
using System.Collections;
using UnityEngine;

public class CountdownByHand : MonoBehaviour
{
    [SerializeField] int beats = 3;

    void Start() => StartCoroutine(Run(beats));

    public IEnumerator Run(int beats) => new Machine { self = this, beats = beats };

    sealed class Machine : IEnumerator
    {
        int state;
        object? current;
        public CountdownByHand self = null!;
        public int beats;
        int left;

        public bool MoveNext()
        {
            switch (state)
            {
                case 0:
                    state = -1;
                    left = beats;
                    break;
                case 1:
                    state = -1;
                    left--;
                    break;
                default:
                    return false;
            }
            if (left > 0)
            {
                self.transform.localScale = Vector3.one * left;
                current = new WaitForSeconds(0.25f * left);
                state = 1;
                return true;
            }
            Debug.Log("go");
            return false;
        }

        public object? Current => current;

        public void Reset() => throw new System.NotSupportedException();
    }
}
