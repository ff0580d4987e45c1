// The first call of a method makes the runtime compile it, load assemblies and fill caches, and
// some of that allocates. A rehearsal would hide it, but would also run the script's side effects
// twice. So everything is prepared here, without running any of the script's methods.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using StandIn;

namespace Host;

internal static class WarmUp
{
    public static void Runtime(Assembly scripts)
    {
        foreach (AssemblyName name in scripts.GetReferencedAssemblies())
        {
            Assembly.Load(name);
        }

        Type[] engineTypes = typeof(World).Assembly.GetTypes();
        foreach (Type type in engineTypes)
        {
            if (type.ContainsGenericParameters) continue;
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
        }
#if !MONO
        FillCastCache(engineTypes);

        // .NET keeps the text of each number below 300, from its first use on.
        for (int small = 0; small < 300; small++) GC.KeepAlive(small.ToString());
#endif

        // Formatting rents its buffers, and makes the culture's tables, on first use.
        GC.KeepAlive($"{0.5f} {-1000} {0.5:F2} {UnityEngine.Vector3.one}");
        GC.KeepAlive(string.Format("{0}", 0.5f));
        GC.KeepAlive($"{DateTime.MinValue} {TimeSpan.Zero:mm}");
    }

    /// <summary>Compiles a class and those nested in it, and sets their static fields.</summary>
    public static void Script(Type type)
    {
        if (type.ContainsGenericParameters || type.IsSubclassOf(typeof(Delegate))) return;

        // An explicit static constructor has to run at first use, so it is left until then.
        if (type.Attributes.HasFlag(TypeAttributes.BeforeFieldInit))
        {
            try
            {
                RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }
            catch (TypeInitializationException)
            {
                return; // The script meets the same exception if it uses the class.
            }
        }

        foreach (MethodInfo method in type.GetMethods(ScriptAssembly.Declared))
        {
            if (method.ContainsGenericParameters || method.GetMethodBody() == null) continue;
            RuntimeHelpers.PrepareMethod(method.MethodHandle);
        }
        foreach (Type nested in type.GetNestedTypes(ScriptAssembly.Declared)) Script(nested);
    }

    /// <summary>
    /// The runtime remembers casts, the JIT's own too, in a managed array that doubles when a
    /// bucket is full. It hashes addresses, so any step of any run might pay for that. At 4,096
    /// entries it stops growing, and the pairs of the engine's 200-odd types take it there.
    /// </summary>
    static void FillCastCache(Type[] types)
    {
        foreach (Type target in types)
        {
            foreach (Type source in types) _ = target.IsAssignableFrom(source);
        }
    }
}
