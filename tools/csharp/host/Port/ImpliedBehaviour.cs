// What a declaration means beyond its code: its attributes, its interfaces, and the calls that C# adds.

namespace Host;

internal static class ImpliedBehaviour
{
    /// <summary>Why no class of C++ would behave as this one does. Null if one would.</summary>
    public static string? RefusalOf(INamedTypeSymbol type)
    {
        if (type.GetMembers().Any(member => member is IMethodSymbol { MethodKind: MethodKind.Destructor }))
        {
            return "which has a finalizer";
        }
        if (type.GetMembers().Any(member => Attribute(member, "FieldOffsetAttribute") != null))
        {
            return "whose fields have a [FieldOffset]";
        }

        // In C#, `default` and a new array skip these. In C++ nothing does.
        bool hasOwnDefault = type.InstanceConstructors.Any(it => it is { IsImplicitlyDeclared: false, Parameters: [] })
            || type.GetMembers().Any(member => !member.IsStatic && InitializerOf(member) != null);
        if (type.IsValueType && hasOwnDefault) return "a struct with initializers, or a constructor that has no parameters";

        bool needsArguments = type is { TypeKind: TypeKind.Class, BaseType: { DeclaringSyntaxReferences: not [] } parent }
            && parent.InstanceConstructors.All(it => it.Parameters.Length > 0);
        return needsArguments ? "whose base class's constructor takes arguments" : null;
    }

    /// <summary>A field's, or an automatic property's.</summary>
    public static EqualsValueClauseSyntax? InitializerOf(ISymbol member) =>
        member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
        {
            VariableDeclaratorSyntax field => field.Initializer,
            PropertyDeclarationSyntax automatic => automatic.Initializer,
            _ => null,
        };

    /// <summary>A struct's `: this()` only clears it.</summary>
    public static bool CallsAnother(ConstructorDeclarationSyntax constructor) => constructor.Initializer is { } call
        && (call.ArgumentList.Arguments.Count > 0
            || (call.IsKind(SyntaxKind.ThisConstructorInitializer) && constructor.Parent is not StructDeclarationSyntax));

    /// <summary>Whether a List would call its Equals, to search for one of them.</summary>
    public static bool DefinesEquality(INamedTypeSymbol type) =>
        type.Interfaces.Any(it => it.Name == "IEquatable") || type.GetMembers("Equals").Any(it => it.IsOverride);

    /// <summary>Its own [DefaultExecutionOrder], if it has one.</summary>
    public static int? ExecutionOrderOf(INamedTypeSymbol type) =>
        Attribute(type, "DefaultExecutionOrder")?.ConstructorArguments.FirstOrDefault().Value as int?;

    /// <summary>When Unity calls the method although no code names it, a script's messages apart. Null if never.</summary>
    public static string? HookOf(ISymbol member)
    {
        if (member is IMethodSymbol { IsStatic: true, Parameters: [], IsGenericMethod: false }
            && Attribute(member, "RuntimeInitializeOnLoadMethodAttribute") is { } mark)
        {
            return ((UnityEngine.RuntimeInitializeLoadType)(mark.ConstructorArguments.FirstOrDefault().Value ?? 0)).ToString();
        }
        if (Attribute(member, "ModuleInitializerAttribute") != null) return "ModuleInitializer";
        bool isAfterDeserialize = member.ContainingType.AllInterfaces
            .Where(it => it.Name == "ISerializationCallbackReceiver")
            .SelectMany(it => it.GetMembers("OnAfterDeserialize"))
            .Any(it => SymbolEqualityComparer.Default.Equals(member.ContainingType.FindImplementationForInterfaceMember(it), member));
        return isAfterDeserialize ? "OnAfterDeserialize" : null;
    }

    /// <summary>Whether the compiler may leave out a call of it in that file, because it is [Conditional].</summary>
    public static bool MayBeLeftOut(IMethodSymbol method, SyntaxTree file) => method.IsConditional
        && (file.GetRoot().GetFirstDirective(it => it is UndefDirectiveTriviaSyntax) != null
            || !method.GetAttributes().Any(it => it.AttributeClass?.Name == "ConditionalAttribute"
                && file.Options.PreprocessorSymbolNames.Contains(it.ConstructorArguments[0].Value)));

    public static AttributeData? Attribute(ISymbol symbol, string name) =>
        symbol.GetAttributes().FirstOrDefault(it => it.AttributeClass?.Name == name);
}
