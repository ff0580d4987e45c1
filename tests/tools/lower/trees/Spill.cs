using System.Collections;
using UnityEngine;

public class Spill : MonoBehaviour
{
    int mode;

    IEnumerator Run()
    {
        while (Time.time < 1 && mode switch { 0 => true, _ => false })
            yield return new WaitForSeconds(Time.time * mode++ switch { 0 => 2f, _ => 1f });
    }
}
