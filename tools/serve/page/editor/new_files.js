// What a new file begins with: the least that can be run and lowered.
import { isHeader, nameOf } from "../work/paths.js";

const program = `#include <cstdio>
#include <generator>

std::generator<int> count(int limit) {
    for (int i = 0; i < limit; ++i) co_yield i;
}

int main() {
    for (int i : count(3)) std::printf("%d\\n", i);
}
`;

/** @param {string} name */
const script = (name) => `using System.Collections;
using UnityEngine;

public class ${name} : MonoBehaviour
{
    IEnumerator Start()
    {
        for (int i = 0; i < 3; i++)
        {
            transform.position += Vector3.right;
            yield return null;
        }
    }
}
`;

/** @param {string} path */
export function startingText(path) {
  if (isHeader(path)) return "#pragma once\n";
  if (path.endsWith(".json")) return "";
  if (!path.endsWith(".cs")) return program;
  // With a capital, the name is no keyword of C#.
  const name = nameOf(path).slice(0, -".cs".length).replace(/\W/g, "_").replace(/^\d/, "_$&");
  return script(name[0].toUpperCase() + name.slice(1));
}
