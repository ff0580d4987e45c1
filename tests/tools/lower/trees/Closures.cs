using System.Collections;
using UnityEngine;

public class Closures : MonoBehaviour
{
    bool isOpen;

    IEnumerator Run(float end)
    {
        int tries = 0;
        void Count() => tries++;
        while (tries < 2)
        {
            Count();
            yield return new WaitUntil(() => isOpen || Time.time > end);
        }
        yield return new WaitWhile(() => Time.frameCount < 9);
    }
}
