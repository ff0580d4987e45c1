// The timeout of a WaitUntil or a WaitWhile. Its time starts when the wait is made.
namespace StandIn;

internal sealed class TimeLimit(
    Func<bool> predicate, bool endsOn, double deadline, Action onTimeout, WaitTimeoutMode mode)
{
    /// <summary>A predicate that calls onTimeout and gives endsOn once the time is up.</summary>
    public static Func<bool> Around(
        Func<bool> predicate, bool endsOn, TimeSpan timeout, Action onTimeout, WaitTimeoutMode mode)
    {
        using Meter.Scope bookkeeping = Meter.Charge(Meter.Engine);
        double deadline = Now(mode) + timeout.TotalSeconds;
        return new TimeLimit(predicate, endsOn, deadline, onTimeout, mode).Test;
    }

    static double Now(WaitTimeoutMode mode) =>
        mode == WaitTimeoutMode.Realtime ? Clock.UnscaledTime : Clock.Time;

    bool Test()
    {
        if (Now(mode) < deadline) return predicate();
        onTimeout();
        return endsOn;
    }
}
