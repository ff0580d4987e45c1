// Tests of the stand-in against Unity's rules. Every public static method of a class whose name
// ends in "Rules" is a test, its name is the rule, and it gets a fresh game to play in.
using System;
using System.Linq;
using System.Reflection;

namespace Rules;

internal static class Program
{
    static int Main()
    {
        var tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Rules", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));

        int passed = 0, failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.CreateDelegate<Action<Game>>(null)(new Game());
                passed++;
            }
            catch (Exception failure)
            {
                Console.WriteLine($"FAILED {test.Name.Replace('_', ' ')}: {failure.Message}");
                failed++;
            }
        }
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }
}

internal static class Expect
{
    public static void Equal<T>(T expected, T actual)
    {
        if (!Equals(expected, actual)) throw new Exception($"expected {expected}, got {actual}");
    }

    public static void Near(float expected, float actual)
    {
        if (!(Math.Abs(expected - actual) < 1e-3f)) Equal(expected, actual);
    }

    public static void Near(UnityEngine.Vector3 expected, UnityEngine.Vector3 actual)
    {
        if (!((expected - actual).magnitude < 1e-3f)) Equal(expected, actual);
    }
}
