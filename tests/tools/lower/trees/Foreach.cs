using System.Collections;
using System.Collections.Generic;
using UnityEngine;

public class Foreach : MonoBehaviour
{
    IEnumerator Run(List<float> pauses)
    {
        foreach (float pause in pauses)
            yield return new WaitForSeconds(pause);
    }
}
