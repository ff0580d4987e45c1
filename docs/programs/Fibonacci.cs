// The same numbers as ../workshop/examples/fibonacci.cpp prints.
using System;
using System.Collections.Generic;

internal static class Program
{
    static IEnumerable<int> Fibonacci(int limit)
    {
        for (int a = 1, b = 2; a < limit; b += a, a = b - a) yield return a;
    }

    static void Main()
    {
        foreach (int number in Fibonacci(3)) Console.WriteLine(number);
    }
}
