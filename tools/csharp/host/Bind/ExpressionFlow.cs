// What an expression does to variables, in the order in which it is evaluated. That is the order of
// its text, apart from assignments and `out` arguments, which are written last.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Host;

internal sealed class ExpressionFlow(MethodTree tree)
{
    sealed record Place(int Variable, List<Node> Path, int Line);

    SemanticModel Model => tree.Model;

    public static Node Sequence(params IEnumerable<Node> parts) =>
        Kind("sequence", parts.SelectMany(
            part => part["kind"] is "sequence" ? (List<Node>)part["parts"]! : [part]));

    public Node Of(SyntaxNode node)
    {
        if (node is ExpressionSyntax && Model.GetConstantValue(node) is { HasValue: true } constant)
        {
            return constant.Value is bool truth ? Kind(truth ? "always" : "never", []) : Sequence();
        }
        if (Shapes.Folded(node, Model) is { } rest) return Of(rest);
        if (PlaceOf(node) is { } place) return Access("read", place);
        return Branching(node) ?? Writing(node) ?? Function(node)
            ?? Sequence(node.ChildNodes().Select(Part));
    }

    /// <summary>
    /// The writes of a pattern's variables. Roslyn tests for a class with `(x = o as T) != null`,
    /// which writes x whether it matches or not.
    /// </summary>
    public Node OfPattern(PatternSyntax pattern, Node operand)
    {
        if (pattern is UnaryPatternSyntax not)
        {
            return Kind("negation", [OfPattern(not.Pattern, operand)]);
        }
        if (pattern is ParenthesizedPatternSyntax inner) return OfPattern(inner.Pattern, operand);

        List<SyntaxNode> variables = [.. Shapes.Designations(pattern)];
        Node writes = Sequence(variables.Select(Target).Concat(variables.Select(Write)));
        bool alwaysWrites =
            pattern is VarPatternSyntax { Designation: SingleVariableDesignationSyntax }
            || (pattern is DeclarationPatternSyntax typed
                && Model.GetTypeInfo(typed.Type).Type?.IsReferenceType == true);
        return alwaysWrites || variables.Count == 0
            ? Sequence(operand, writes)
            : Kind("both", [Sequence(operand), writes]);
    }

    /// <summary>
    /// The left of an assignment, when its right has nothing to do with variables.
    /// </summary>
    public Node Assigned(SyntaxNode left) => Sequence(Target(left), Write(left));

    Node Part(SyntaxNode child)
    {
        if (!Shapes.IsQueryLambda(child)) return Of(child);
        // A last `select x` is no lambda.
        if (LambdaAround(Model.GetOperation(child)) is not { } lambda
            || lambda.Syntax.SpanStart < child.Parent!.SpanStart)
        {
            return Sequence();
        }
        tree.Define(child, "lambda", null)["delegate"] = tree.Types.Of(lambda.Parent?.Type);
        return new Node { ["kind"] = "function", ["function"] = tree.FunctionId(child) };
    }

    static IOperation? LambdaAround(IOperation? inner) =>
        inner is null or { Kind: OperationKind.AnonymousFunction }
            ? inner
            : LambdaAround(inner.Parent);

    Node? Branching(SyntaxNode node) => node switch
    {
        ParenthesizedExpressionSyntax inner => Of(inner.Expression),
        BinaryExpressionSyntax binary => binary.Kind() switch
        {
            SyntaxKind.LogicalAndExpression => Kind("both", Operands(binary).Select(Of)),
            SyntaxKind.LogicalOrExpression => Kind("either", Operands(binary).Select(Of)),
            SyntaxKind.CoalesceExpression => Sequence(Of(binary.Left), Maybe(Of(binary.Right))),
            _ => null,
        },
        PrefixUnaryExpressionSyntax not when not.IsKind(SyntaxKind.LogicalNotExpression) =>
            Kind("negation", [Of(not.Operand)]),
        ConditionalExpressionSyntax choice =>
            Kind("choice", [Of(choice.Condition), Of(choice.WhenTrue), Of(choice.WhenFalse)]),
        ConditionalAccessExpressionSyntax access =>
            Sequence(Of(access.Expression), Maybe(Of(access.WhenNotNull))),
        SwitchExpressionArmSyntax arm => Maybe(Sequence(arm.ChildNodes().Select(Of))),
        IsPatternExpressionSyntax test => OfPattern(test.Pattern, Of(test.Expression)),
        _ => null,
    };

    /// <summary>`a &amp;&amp; b &amp;&amp; c` is one list, however long it is.</summary>
    static IEnumerable<ExpressionSyntax> Operands(BinaryExpressionSyntax chain) =>
        (chain.Left is BinaryExpressionSyntax left && left.RawKind == chain.RawKind
            ? Operands(left)
            : [chain.Left])
            .Append(chain.Right);

    Node? Writing(SyntaxNode node) => node switch
    {
        AssignmentExpressionSyntax { Left: var left, Right: var right } => node.Kind() switch
        {
            SyntaxKind.SimpleAssignmentExpression when ElementsOf(left) != null =>
                Sequence(Of(right), Assigned(left)),
            SyntaxKind.SimpleAssignmentExpression => Sequence(Target(left), Of(right), Write(left)),
            SyntaxKind.CoalesceAssignmentExpression =>
                Sequence(Of(left), Maybe(Sequence(Of(right), Write(left)))),
            _ => Sequence(Of(left), Of(right), Write(left)),
        },
        PrefixUnaryExpressionSyntax { OperatorToken.Text: "++" or "--" } step =>
            Sequence(Of(step.Operand), Write(step.Operand)),
        PostfixUnaryExpressionSyntax { OperatorToken.Text: "++" or "--" } step =>
            Sequence(Of(step.Operand), Write(step.Operand)),
        BaseArgumentListSyntax { Arguments: var arguments } => Sequence(
        [
            .. arguments.Select(one => IsOut(one) ? Target(one.Expression) : Of(one.Expression)),
            .. arguments.Where(IsOut).Select(one => Write(one.Expression)),
        ]),
        _ => null,
    };

    static bool IsOut(ArgumentSyntax argument) =>
        argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword);

    Node? Function(SyntaxNode node)
    {
        SyntaxNode? function = null;
        if (node is AnonymousFunctionExpressionSyntax)
        {
            function = node;
            var symbol = Model.GetSymbolInfo(node).Symbol as IMethodSymbol;
            tree.Define(node, "lambda", symbol)["delegate"] =
                tree.Types.Of(Model.GetTypeInfo(node).ConvertedType);
        }
        else if (node is SimpleNameSyntax
            && Shapes.SymbolOf(node, Model)
                is IMethodSymbol { MethodKind: MethodKind.LocalFunction } local)
        {
            function = local.DeclaringSyntaxReferences[0].GetSyntax();
            if (node.Parent is not InvocationExpressionSyntax) tree.NoteDelegateOf(function);
        }
        return function == null
            ? null
            : new Node { ["kind"] = "function", ["function"] = tree.FunctionId(function) };
    }

    Node Target(SyntaxNode left) =>
        ElementsOf(left) is { } elements ? Sequence(elements.Select(Target))
        : AssignablePlace(left) is { } place ? Access("target", place)
        : Of(left);

    Node Write(SyntaxNode left) =>
        ElementsOf(left) is { } elements ? Sequence(elements.Select(Write))
        : AssignablePlace(left) is { } place ? Access("write", place)
        : Sequence();

    /// <summary>Of the left of a deconstruction, or of a declaration. Null for any other.</summary>
    static IEnumerable<SyntaxNode>? ElementsOf(SyntaxNode left) => left switch
    {
        TupleExpressionSyntax tuple => tuple.Arguments.Select(argument => argument.Expression),
        DeclarationExpressionSyntax declaration => Shapes.Designations(declaration),
        ParenthesizedExpressionSyntax inner => [inner.Expression],
        _ => null,
    };

    /// <summary>To write a field of the user's class is only to read `this`.</summary>
    Place? AssignablePlace(SyntaxNode left) =>
        PlaceOf(left) is { } place && place.Variable != tree.Self ? place : null;

    Place? PlaceOf(SyntaxNode node)
    {
        if (node is MemberAccessExpressionSyntax access) return FieldOfStruct(access);
        int? variable = node switch
        {
            InstanceExpressionSyntax => tree.Self,
            SingleVariableDesignationSyntax => tree.VariableId(Model.GetDeclaredSymbol(node)),
            SimpleNameSyntax name
                when !Shapes.IsQualified(name) && Shapes.SymbolOf(name, Model) is { } symbol =>
                Shapes.ImpliesThis(name, symbol) ? tree.Self : tree.VariableId(symbol),
            _ => null,
        };
        return variable is { } id ? new Place(id, [], Lines.Of(node)) : null;
    }

    Place? FieldOfStruct(MemberAccessExpressionSyntax access)
    {
        if (Model.GetSymbolInfo(access).Symbol
            is not IFieldSymbol { IsStatic: false, ContainingType.IsValueType: true } field
            || AssignablePlace(access.Expression) is not { } whole)
        {
            return null;
        }
        whole.Path.Add(new Node
        {
            ["name"] = (field.CorrespondingTupleField ?? field).Name,
            ["among"] = TypeFacts.FieldsOf(field.ContainingType).Count(),
        });
        return whole;
    }

    static Node Access(string kind, Place place) => new()
    {
        ["kind"] = kind,
        ["variable"] = place.Variable,
        ["path"] = place.Path,
        ["line"] = place.Line,
    };

    static Node Maybe(Node part) => Kind("maybe", [part]);

    static Node Kind(string kind, IEnumerable<Node> parts) =>
        new() { ["kind"] = kind, ["parts"] = parts.ToList() };
}
