// The conditions of a run: the part of a request that `trace` and `bench` share.
using System.Collections.Generic;

namespace Host;

internal sealed class Scenario
{
    readonly List<float> dts;

    public Scenario(Request request)
    {
        Frames = request.Integer("frames");
        dts = request.Floats("dt");
        TimeScale = request.Has("time_scale") ? request.Float("time_scale") : 1f;
        Seed = request.Has("seed") ? request.Unsigned("seed") : 0;
        StopAt = request.Has("stop_at") ? request.Integer("stop_at") : null;
        Values = request.TextsByName("set");
        Presses = request.Objects("press")
            .ConvertAll(press => (press.Text("key"), press.Integers("frames")));

        if (Frames < 1) throw new UserError("--frames must be at least 1");
        if (dts.Count == 0 || dts.Exists(dt => !float.IsFinite(dt) || dt < 0f))
        {
            throw new UserError("--dt needs one or more finite times that are not negative");
        }
        if (!float.IsFinite(TimeScale) || TimeScale < 0f)
        {
            throw new UserError("--time-scale must be finite and not negative");
        }
    }

    public int Frames { get; }
    public float TimeScale { get; }
    public ulong Seed { get; }
    public int? StopAt { get; }

    /// <summary>
    /// The --set values by name, still as text: only the script knows their types.
    /// </summary>
    public Dictionary<string, string> Values { get; }

    public List<(string Key, List<int> Frames)> Presses { get; }

    public float Dt(int frame) => dts[(frame - 1) % dts.Count];
}
