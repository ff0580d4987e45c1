using System.Collections;
using UnityEngine;

public class Door : MonoBehaviour
{
    [SerializeField] float seconds;
    [SerializeField] Vector3 travel;
    Vector3 closed;

    public void Open()
    {
        closed = transform.position;
        StartCoroutine(Slide());
    }

    IEnumerator Slide()
    {
        for (float time = 0f; time < seconds; time += Time.deltaTime)
        {
            transform.position = closed + travel * Easing.Smooth(time / seconds);
            yield return null;
        }
        transform.position = closed + travel;
    }
}
