// A stub is a class that is made at run time, to stand for interfaces or an abstract class. Each of
// its methods passes the call on to a function:
//
//   public override int Weigh(Edge edge) => (int)answer("Weigh", [edge], typeof(int));
using Answer = System.Func<string, object?[], System.Type, object?>;

namespace Host;

internal static class Stubs
{
    public const string AssemblyName = "Stubs";
    const string AnswerField = "answer";

    static readonly Dictionary<(Assembly, string), Type?> known = [];

    public static bool IsStub(Type type) => type.Assembly.IsDynamic;

    /// <summary>Does nothing to an object that is no stub.</summary>
    public static void Connect(object made, Answer answer)
    {
        if (IsStub(made.GetType())) made.GetType().GetField(AnswerField)!.SetValue(made, answer);
    }

    /// <summary>The one stub that derives from all of these, or none. It is made only when it is enumerated.</summary>
    public static IEnumerable<Type> For(Type[] bases, Assembly users)
    {
        if (bases.Length == 0 || !bases.All(type => type.IsInterface || (Slot.IsUsers(type) && !Inspector.IsReference(type)))) yield break;
        (Assembly, string) key = (users, string.Join<Type>(", ", bases));

        // The runtime refuses some, such as a stub of a private class.
        if (!known.ContainsKey(key)) known[key] = (Type?)Lockstep.Attempt(() => Define(bases)).Returned;
        if (known[key] is { } stub) yield return stub;
    }

    static Type Define(Type[] bases)
    {
        Type parent = Array.Find(bases, type => !type.IsInterface) ?? typeof(object);
        Type[] interfaces = [.. bases.SelectMany(type => type.GetInterfaces().Append(type)).Where(type => type.IsInterface).Distinct().Except(parent.GetInterfaces())];
        TypeBuilder stub = AssemblyBuilder.DefineDynamicAssembly(new(AssemblyName), AssemblyBuilderAccess.Run).DefineDynamicModule(AssemblyName)
            .DefineType($"stub of {bases[0].Name.Split('`')[0]}", TypeAttributes.Public, parent, interfaces);
        FieldInfo answer = stub.DefineField(AnswerField, typeof(Answer), FieldAttributes.Public);

        // A class must have a constructor, but this one is never called.
        stub.DefineConstructor(MethodAttributes.Private, CallingConventions.Standard, []).GetILGenerator().ThrowException(typeof(NotSupportedException));
        foreach (MethodInfo method in interfaces.Append(parent).SelectMany(type => type.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)))
        {
            if (method.IsAbstract) EmitBody(Override(stub, method), method, answer);
        }
        return stub.CreateType();
    }

    static ILGenerator Override(TypeBuilder stub, MethodInfo method)
    {
        MethodBuilder own = stub.DefineMethod($"{method.DeclaringType}.{method.Name}", MethodAttributes.Private | MethodAttributes.Virtual | MethodAttributes.NewSlot);
        if (method.IsGenericMethod) own.DefineGenericParameters([.. method.GetGenericArguments().Select(one => one.Name)]);
        ParameterInfo[] parameters = method.GetParameters();
        own.SetSignature(method.ReturnType, method.ReturnParameter.GetRequiredCustomModifiers(), null,
            [.. parameters.Select(one => one.ParameterType)], [.. parameters.Select(one => one.GetRequiredCustomModifiers())], null);
        stub.DefineMethodOverride(own, method);
        return own.GetILGenerator();
    }

    static void EmitBody(ILGenerator code, MethodInfo method, FieldInfo answer)
    {
        if (method.IsGenericMethod || !Samples.CanBeBoxed(method.ReturnType))
        {
            code.ThrowException(typeof(NotSupportedException));
            return;
        }
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Ldfld, answer);
        code.Emit(OpCodes.Ldstr, method.Name);
        code.Emit(OpCodes.Ldc_I4, method.GetParameters().Length);
        code.Emit(OpCodes.Newarr, typeof(object));
        foreach (ParameterInfo parameter in method.GetParameters().Where(one => Samples.CanBeBoxed(one.ParameterType)))
        {
            code.Emit(OpCodes.Dup);
            code.Emit(OpCodes.Ldc_I4, parameter.Position);
            code.Emit(OpCodes.Ldarg, (short)(parameter.Position + 1));
            code.Emit(OpCodes.Box, parameter.ParameterType);
            code.Emit(OpCodes.Stelem_Ref);
        }
        code.Emit(OpCodes.Ldtoken, method.ReturnType);
        code.Emit(OpCodes.Call, typeof(Type).GetMethod(nameof(Type.GetTypeFromHandle))!);
        code.Emit(OpCodes.Callvirt, typeof(Answer).GetMethod(nameof(Answer.Invoke))!);
        if (method.ReturnType == typeof(void)) code.Emit(OpCodes.Pop);
        else code.Emit(OpCodes.Unbox_Any, method.ReturnType);
        code.Emit(OpCodes.Ret);
    }
}
