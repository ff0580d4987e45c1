// Roslyn stays in the SDK's folder, and only `compile` pays for loading it. This has to run before
// the JIT meets any method that mentions one of Roslyn's types.
using System;
using System.IO;
using System.Reflection;

namespace Host;

internal static class Roslyn
{
    public static void LoadFrom(string folder)
    {
        if (!File.Exists(Path.Combine(folder, "Microsoft.CodeAnalysis.CSharp.dll")))
        {
            throw new UserError($"no Roslyn in {folder}: it is the folder of the SDK's csc.dll");
        }

        AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) =>
        {
            string file = new AssemblyName(wanted.Name).Name + ".dll";
            string path = Path.GetFullPath(Path.Combine(folder, file));
            return File.Exists(path) ? Assembly.LoadFrom(path) : null;
        };
    }
}
