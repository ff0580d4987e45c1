// Whether an expression is a variable. That decides whether a struct's method, or an `in` parameter,
// gets the thing itself or a copy of it.
using Microsoft.CodeAnalysis.Operations;

namespace Host;

internal static class Storage
{
    const string Variable = "variable";
    const string ReadOnly = "readonly";

    /// <summary>Null for a mere value, such as what a getter returns.</summary>
    public static string? Of(IOperation operation) => operation switch
    {
        { ConstantValue.HasValue: true } => null,
        IParameterReferenceOperation { Parameter.RefKind: not (RefKind.None or RefKind.Ref or RefKind.Out) } => ReadOnly,
        IParameterReferenceOperation or ILocalReferenceOperation or IArrayElementReferenceOperation
            or IDeclarationExpressionOperation or IDiscardOperation => Variable,
        IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance } =>
            CodeAround(operation) is IMethodSymbol { IsReadOnly: true } ? ReadOnly : Variable,
        IInstanceReferenceOperation => Variable,
        IFieldReferenceOperation field => OfField(field),
        _ => null,
    };

    static string? OfField(IFieldReferenceOperation use)
    {
        string? whole = use.Instance switch
        {
            null or { Type.IsValueType: false } => Variable,

            // A method does change the variable of a foreach, but not a struct inside it.
            ILocalReferenceOperation { Local.DeclaringSyntaxReferences: [var declared] }
                when declared.GetSyntax() is ForEachStatementSyntax => null,
            var instance => Of(instance),
        };
        return whole == Variable && use.Field.IsReadOnly && !IsBeingConstructed(use) ? ReadOnly : whole;
    }

    static bool IsBeingConstructed(IFieldReferenceOperation use) =>
        CodeAround(use) is { } code
        && code is IFieldSymbol or IPropertySymbol or IMethodSymbol { IsInitOnly: true }
            or IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor }
        && code.IsStatic == use.Field.IsStatic
        && SymbolEqualityComparer.Default.Equals(code.ContainingType, use.Field.ContainingType)
        && use.Instance is null or IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance };

    static ISymbol? CodeAround(IOperation operation) =>
        operation.SemanticModel?.GetEnclosingSymbol(operation.Syntax.SpanStart);
}
