// The five causes were LINQ with its delegate and list, a new string, a new state machine for each
// recoil, a boxed 0, and a new WaitForSeconds.
using System.Collections;
using System.Collections.Generic;
using TMPro;
using UnityEngine;

public class Turret : MonoBehaviour
{
    [SerializeField] TMP_Text label;
    [SerializeField] float range = 8f;
    [SerializeField] float reloadTime = 0.1f;
    [SerializeField] List<Vector3> enemies = new List<Vector3>
    {
        new Vector3(5f, 0f, 2f), new Vector3(-1f, 0f, 3f), new Vector3(9f, 0f, -4f),
        new Vector3(0f, 0f, -7f), new Vector3(-4f, 0f, -1f),
    };

    IEnumerator Start()
    {
        var reload = new WaitForSeconds(reloadTime);
        while (true)
        {
            int nearest = NearestInRange();
            if (nearest < 0) break;

            transform.rotation = Quaternion.LookRotation(enemies[nearest]);
            enemies.RemoveAt(nearest);
            label.SetText("{0} left", enemies.Count);
            for (int step = 2; step >= 0; step--)
            {
                transform.localScale = Vector3.one * (1f - 0.1f * step);
                yield return null;
            }
            yield return reload;
        }
    }

    // An index into enemies, or -1 if none is in range.
    int NearestInRange()
    {
        int nearest = -1;
        float shortest = range;
        for (int i = 0; i < enemies.Count; i++)
        {
            if (enemies[i].magnitude >= shortest) continue;
            shortest = enemies[i].magnitude;
            nearest = i;
        }
        return nearest;
    }
}
