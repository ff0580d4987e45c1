using System.Collections;
using UnityEngine;

public class Quiz : MonoBehaviour
{
    IEnumerator Start()
    {
        int fresh = 1;
        print(fresh);
        { int x = 2; yield return null; print(x); }
        { int y = 3; yield return null; print(y); }
        fresh = 4;
        print(fresh);
    }
}
