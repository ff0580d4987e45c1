// Hands the --press values to the stand-in's keyboard, after checking that each key exists.
using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;

namespace Host;

internal static class Presses
{
    public static void Schedule(Scenario scenario, ScriptAssembly assembly)
    {
        foreach ((string key, List<int> frames) in scenario.Presses)
        {
            if (!Keyboard.Knows(key) && !IsNamedByAScript(key, assembly))
            {
                throw new UserError($"--press {key}: there is no such key"
                    + Spelling.Hint(key, Enum.GetNames(typeof(KeyCode)).Skip(1)));
            }
            foreach (int frame in frames)
            {
                if (frame <= scenario.Frames) Keyboard.Press(key, frame);
                else Replies.Notice($"--press {key}@{frame} is after the frame limit");
            }
        }
    }

    /// <summary>A project may define its own buttons, as in Input.GetButton("Dash").</summary>
    static bool IsNamedByAScript(string button, ScriptAssembly assembly) =>
        assembly.Assembly.GetTypes().SelectMany(ScriptAssembly.MethodsAndConstructors)
            .SelectMany(CallGraph.Literals).Contains(button, StringComparer.OrdinalIgnoreCase);
}
