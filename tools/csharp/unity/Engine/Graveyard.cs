// What scripts have destroyed. A search makes whatever it misses, but not these: a coroutine that
// waits until no enemy is left must find none.
using System;
using System.Collections.Generic;

namespace StandIn;

internal static class Graveyard
{
    public static readonly HashSet<string> Names = [];
    public static readonly HashSet<string> Tags = [];
    public static readonly HashSet<Type> Components = [];

    public static void Reset()
    {
        Names.Clear();
        Tags.Clear();
        Components.Clear();
    }
}
