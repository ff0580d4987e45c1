// This turret gives the garbage collector work with every shot, for five different reasons. Make
// it allocate nothing after frame 1, and change nothing that a player sees.
//
// The check also tries other values of the serialized fields, so keep their names. To see each line
// that allocates, with some advice, run:
//
//     tracecmp zero_garbage.cs --summary
using System.Collections;
using System.Collections.Generic;
using System.Linq;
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
        while (true)
        {
            List<Vector3> inRange = enemies.Where(enemy => enemy.magnitude < range).ToList();
            if (inRange.Count == 0) break;
            Vector3 nearest = inRange.OrderBy(enemy => enemy.magnitude).First();

            transform.rotation = Quaternion.LookRotation(nearest);
            enemies.Remove(nearest);
            label.text = $"{enemies.Count} left";
            yield return Recoil();
            yield return new WaitForSeconds(reloadTime);
        }
    }

    IEnumerator Recoil()
    {
        for (int step = 2; step >= 0; step--)
        {
            transform.localScale = Vector3.one * (1f - 0.1f * step);
            yield return 0;
        }
    }
}
