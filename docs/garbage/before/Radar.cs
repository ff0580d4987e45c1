using System.Collections;
using System.Collections.Generic;
using System.Linq;
using TMPro;
using UnityEngine;

public class Radar : MonoBehaviour
{
    public TMP_Text label;
    readonly List<float> distances = new List<float> { 4f, 12f, 25f, 40f };

    IEnumerator Start()
    {
        for (int sweep = 0; sweep < 8; sweep++)
        {
            int range = 10 * (1 + sweep % 3);
            int near = distances.Count(distance => distance < range);
            label.text = $"{near} within {range} m";
            yield return new WaitForSeconds(0.5f);
        }
    }
}
