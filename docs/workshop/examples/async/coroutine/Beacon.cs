// Swells, shrinks back, rests, and begins again.
using System.Collections;
using UnityEngine;

public class Beacon : MonoBehaviour
{
    void Start() => StartCoroutine(Run());

    public void Remove() => Destroy(gameObject);

    IEnumerator Run()
    {
        while (true)
        {
            yield return Pulse();
            yield return new WaitForSeconds(0.4f);
        }
    }

    IEnumerator Pulse()
    {
        for (int step = 5; step >= 0; step--)
        {
            transform.localScale = Vector3.one * (1f + 0.1f * step);
            yield return null;
        }
    }
}
