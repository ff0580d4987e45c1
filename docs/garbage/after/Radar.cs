using System.Collections;
using System.Collections.Generic;
using TMPro;
using UnityEngine;

public class Radar : MonoBehaviour
{
    public TMP_Text label;
    readonly List<float> distances = new List<float> { 4f, 12f, 25f, 40f };

    IEnumerator Start()
    {
        var pause = new WaitForSeconds(0.5f);
        for (int sweep = 0; sweep < 8; sweep++)
        {
            int range = 10 * (1 + sweep % 3);
            int near = 0;
            foreach (float distance in distances)
            {
                if (distance < range) near++;
            }
            label.SetText("{0} within {1} m", near, range);
            yield return pause;
        }
    }
}
