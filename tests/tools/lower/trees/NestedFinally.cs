using System.Collections.Generic;
using UnityEngine;

public class NestedFinally : MonoBehaviour
{
    IEnumerable<int> Run(int count)
    {
        try
        {
            for (int i = 0; i < count; i++)
            {
                try
                {
                    if (i == 2) break;
                    yield return i;
                }
                finally { print(i); }
            }
        }
        finally { print("done"); }
    }
}
