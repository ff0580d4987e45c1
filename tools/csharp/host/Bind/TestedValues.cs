// The values that the patterns of one switch, or of one `is`, take out of its subject: a cast, a
// property or an item. Roslyn keeps each in a temporary, and a debug build gives every such temporary a field.
using Microsoft.CodeAnalysis.Operations;

namespace Host;

internal sealed class TestedValues
{
    /// <summary>A value's path says how it is reached from the selector, as "(string).Length" does.</summary>
    readonly List<(string Path, ITypeSymbol Type)> values = [];

    /// <summary>The paths of those that a pattern's own variable can hold.</summary>
    readonly HashSet<string> bound = [];

    public static List<int> Of(ISwitchExpressionOperation choice, TypeFacts types) =>
        Of(choice.Value, [.. choice.Arms.Select(arm => (arm.Pattern, arm.Guard))], types);

    public static List<int> Of(ISwitchOperation choice, TypeFacts types) => Of(
        choice.Value,
        [.. choice.Cases.SelectMany(section => section.Clauses).OfType<IPatternCaseClauseOperation>().Select(one => (one.Pattern, one.Guard))],
        types);

    public static List<int> Of(IIsPatternOperation test, TypeFacts types) => Of(test.Value, [(test.Pattern, null)], types);

    /// <summary>
    /// The variables that are written whether the pattern matches or not, because no test comes before
    /// them. Roslyn tests for a class with `(x = o as T) != null`, so that test does not count.
    /// </summary>
    public static IEnumerable<ISymbol> WrittenFirst(IOperation? pattern)
    {
        foreach (IPatternOperation part in pattern.DescendantsAndSelf().OfType<IPatternOperation>())
        {
            bool isNarrowed = !SymbolEqualityComparer.Default.Equals(part.NarrowedType, part.InputType);
            if (VariableOf(part) is { } variable && (!isNarrowed || part.NarrowedType.IsReferenceType)) yield return variable;
            bool checksNull = part is IRecursivePatternOperation or IDeclarationPatternOperation { MatchesNull: false } && part.InputType.IsReferenceType;
            if (checksNull || part is IConstantPatternOperation or IRelationalPatternOperation || (isNarrowed && part is not IBinaryPatternOperation)) yield break;
        }
    }

    static ISymbol? VariableOf(IPatternOperation pattern) =>
        (pattern as IDeclarationPatternOperation)?.DeclaredSymbol ?? (pattern as IRecursivePatternOperation)?.DeclaredSymbol;

    static List<int> Of(IOperation selector, List<(IPatternOperation Pattern, IOperation? Guard)> cases, TypeFacts types)
    {
        var found = new TestedValues();
        foreach ((IPatternOperation pattern, _) in cases) found.Visit(pattern, "", selector.Syntax is TupleExpressionSyntax);
        // A guard that assigns might change such a variable while a later case still needs the value.
        if (cases.Any(one => one.Guard.DescendantsAndSelf().Any(MayAssign))) found.bound.Clear();
        return [.. found.values.Where(value => !found.bound.Contains(value.Path)).Select(value => types.Id(value.Type))];
    }

    static bool MayAssign(IOperation part) => part is IAssignmentOperation or IIncrementOrDecrementOperation
        or IArgumentOperation { Parameter.RefKind: not RefKind.None }
        or IInvocationOperation { TargetMethod.MethodKind: MethodKind.LocalFunction };

    /// <summary>The items of a tuple that is written in the switch are values already.</summary>
    void Visit(IPatternOperation pattern, string path, bool hasItems = false)
    {
        ISymbol? variable = VariableOf(pattern);
        bool needsValue = variable != null || pattern is IConstantPatternOperation or IRelationalPatternOperation
            or IRecursivePatternOperation { PropertySubpatterns.IsEmpty: false } or IRecursivePatternOperation { DeconstructionSubpatterns.IsEmpty: false };
        if (needsValue && !SymbolEqualityComparer.Default.Equals(pattern.NarrowedType, pattern.InputType))
        {
            path = Add($"{path}({pattern.NarrowedType})", pattern.NarrowedType);
        }
        if (variable != null) bound.Add(path);

        if (pattern is INegatedPatternOperation not) Visit(not.Pattern, path);
        if (pattern is IBinaryPatternOperation both)
        {
            Visit(both.LeftPattern, path, hasItems);
            Visit(both.RightPattern, path, hasItems);
        }
        if (pattern is not IRecursivePatternOperation parts) return;
        for (int i = 0; i < parts.DeconstructionSubpatterns.Length; i++)
        {
            IPatternOperation item = parts.DeconstructionSubpatterns[i];
            bool isTaken = !hasItems && (item is not IDiscardPatternOperation || parts.DeconstructSymbol != null);
            Visit(item, isTaken ? Add($"{path}.{i}", item.InputType) : $"{path}.{i}");
        }
        foreach (IPropertySubpatternOperation part in parts.PropertySubpatterns.Where(part => part.Pattern is not IDiscardPatternOperation))
        {
            Visit(part.Pattern, Add($"{path}.{(part.Member as IMemberReferenceOperation)?.Member.Name}", part.Pattern.InputType));
        }
    }

    string Add(string path, ITypeSymbol type)
    {
        if (!values.Exists(value => value.Path == path)) values.Add((path, type));
        return path;
    }
}
