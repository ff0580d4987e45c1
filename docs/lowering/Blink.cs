using System.Collections;
using UnityEngine;

public class Blink : MonoBehaviour
{
    IEnumerator Start()
    {
        Vector3 kept = transform.localScale;
        for (int i = 1; i <= 3; i++)
        {
            float size = 1f / i;
            transform.localScale = kept * size;
            yield return null;
        }
        transform.localScale = kept;
    }
}
