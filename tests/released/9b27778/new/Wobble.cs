// Sways sideways, rests, and goes back. Change it, then change the ports until they agree again.
using System.Collections;
using UnityEngine;

public class Wobble : MonoBehaviour
{
    public float duration = 0.1f;
    public float amplitude = 0.5f;

    void Start() => StartCoroutine(Run(duration, amplitude));

    IEnumerator Run(float duration, float amplitude)
    {
        for (float t = 0f; t < duration; t += Time.deltaTime)
        {
            transform.position = Vector3.right * (amplitude * Mathf.Sin(t * 30f));
            yield return null;
        }
        yield return new WaitForSeconds(0.05f);
        transform.position = Vector3.zero;
    }
}
