// The conditions of a run: the part of a request that `trace` and `bench` share. tracecmp has checked their ranges.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Host;

internal sealed class Scenario
{
    readonly List<float> dts;

    public Scenario(Request request)
    {
        Frames = request.Integer("frames");
        LastFrame = request.Has("wait_limit") ? Math.Max(Frames, request.Integer("wait_limit")) : Frames;
        dts = request.Floats("dt");
        TimeScale = request.Has("time_scale") ? request.Float("time_scale") : 1f;
        Seed = request.Has("seed") ? request.Unsigned("seed") : 0;
        StopAt = request.Has("stop_at") ? request.Integer("stop_at") : null;
        Values = request.TextsByName("set");
        Presses = request.Objects("press")
            .ConvertAll(press => (press.Text("key"), press.Integers("frames")));
        Calls = request.Objects("call").ConvertAll(call => (call.Text("method"), call.Integer("frame")));
        FromAssets = [.. request.Object("from").Texts("set")];
    }

    public int Frames { get; }

    /// <summary>A long wait may take the run past Frames, but never past this.</summary>
    public int LastFrame { get; }

    public float TimeScale { get; }
    public ulong Seed { get; }
    public int? StopAt { get; }

    /// <summary>
    /// The --set values by name, still as text: only the script knows their types.
    /// </summary>
    public Dictionary<string, string> Values { get; }

    public List<(string Key, List<int> Frames)> Presses { get; }

    public List<(string Method, int Frame)> Calls { get; }

    /// <summary>The names of those Values that were read from a prefab or a scene, and not typed.</summary>
    public HashSet<string> FromAssets { get; }

    /// <summary>The names of the other Values.</summary>
    public IEnumerable<string> Typed => Values.Keys.Except(FromAssets);

    /// <summary>How well a method's parameters fit the --set names. The higher, the better.</summary>
    public int FitOf(MethodBase method) => FitOf(method, Typed);

    public static int FitOf(MethodBase method, IEnumerable<string> names) => method.GetParameters()
        .Sum(parameter => names.Contains(parameter.Name!) ? 1 : parameter.IsOptional ? 0 : -1);

    public float Dt(int frame) => dts[(frame - 1) % dts.Count];
}
