using System.Collections;
using UnityEngine;

public class LiveRanges : MonoBehaviour
{
    static bool Find(out int found) => (found = 1) > 0;

    IEnumerator Run(int unused)
    {
        int again = 0, perhaps = 0;
        Vector2 point = Vector2.one;
        { string first = "a"; yield return null; print(first); }
        { string second = "b"; yield return null; print(second); }
        if (Time.time > 1 && Find(out again)) print(again);
        if (Time.time > 1 || Find(out perhaps)) print(perhaps);
        point.x = 1;
        print(point.x);
    }
}
