// The same numbers as ../workshop/examples/fibonacci.cpp prints.
using System;
using System.Collections.Generic;

internal static class Program
{
    static IEnumerable<int> Fibonacci(int limit)
    {
        for (int a = 1, b = 2; a < limit; (a, b) = (b, a + b)) yield return a;
    }

    static void Main()
    {
        foreach (int number in Fibonacci(3)) Console.WriteLine(number);
    }
}
