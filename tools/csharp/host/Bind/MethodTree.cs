// One member as the tree that tools/lower compiles: its tables of functions, variables and labels.
// The tree refers to each of those by its index.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Host;

/// <summary>With a `port`, each expression also has its typed tree.</summary>
internal sealed class MethodTree(BoundMember member, PortTables? port = null)
{
    readonly List<Node> variables = [];
    readonly List<Node> functions = [];
    readonly List<string> labels = [];
    readonly List<string[]> baseWrappers = [];

    // An accessor has copies of its indexer's parameters, so a variable goes by its name and place.
    readonly Dictionary<(string, int), int> variableIds = [];
    readonly Dictionary<SyntaxNode, int> functionIds = [];
    readonly Dictionary<(SyntaxNode, string), int> labelIds = [];

    public SemanticModel Model => member.Model;
    public TypeFacts Types { get; } = new(member.Model, member.Syntax.Span.End - 1, port);

    /// <summary>The names in the member's text that are not among its variables.</summary>
    public SortedSet<string> OtherNames { get; } = new(System.StringComparer.Ordinal);

    /// <summary>The variable `this`. Null in a static member.</summary>
    public int? Self { get; private set; }

    /// <summary>Null unless the tree is for a port.</summary>
    public TermTree? Terms => port == null ? null : field ??= new(this, port);

    public Node ToNode()
    {
        IMethodSymbol method = member.Symbol;
        Node owner = Types.Of(method.ContainingType);
        if (!method.IsStatic)
        {
            Self = 0;
            variables.Add(
                new Node { ["kind"] = "this", ["name"] = "this", ["type"] = owner, ["line"] = 0 });
        }
        Node function = Define(member.Syntax, "member", method);
        function["this"] = Self;
        return new Node
        {
            ["owner"] = owner,
            ["in_struct"] = method.ContainingType.IsValueType,
            ["ordinal"] = member.Ordinal,
            ["unknown"] = member.Errors is [var first, ..] ? Pruner.Describe(first) : null,
            ["functions"] = functions,
            ["variables"] = variables,
            ["labels"] = labels,
            ["base_wrappers"] = baseWrappers,
            ["other_names"] = OtherNames,
        };
    }

    /// <summary>
    /// Null for anything that is only text to the passes. That includes a variable whose whole
    /// scope is within one expression, such as that of an arm of a switch expression.
    /// </summary>
    public int? VariableId(ISymbol? symbol)
    {
        if (symbol is not (ILocalSymbol { IsConst: false } or IParameterSymbol)) return null;
        var key = (symbol.Name, symbol.Locations.FirstOrDefault()?.SourceSpan.Start ?? 0);
        if (variableIds.TryGetValue(key, out int id)) return id;

        SyntaxNode? declaration = symbol.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        if (declaration is SingleVariableDesignationSyntax && Shapes.IsInOwnScope(declaration))
        {
            return null;
        }
        // A primary constructor's.
        if (declaration?.Parent?.Parent is TypeDeclarationSyntax) return null;
        variables.Add(Describe(symbol, declaration));
        return variableIds[key] = variables.Count - 1;
    }

    /// <summary>Those that an expression or a pattern declares in the scope around it.</summary>
    public List<int> VariablesIn(SyntaxNode syntax) =>
        [.. Shapes.Designations(syntax)
            .Select(one => VariableId(Model.GetDeclaredSymbol(one)))
            .OfType<int>()];

    public int FunctionId(SyntaxNode syntax)
    {
        if (functionIds.TryGetValue(syntax, out int id)) return id;
        functions.Add(new Node { ["is_delegate"] = syntax is not LocalFunctionStatementSyntax });
        return functionIds[syntax] = functions.Count - 1;
    }

    public void NoteDelegateOf(SyntaxNode localFunction) =>
        functions[FunctionId(localFunction)]["is_delegate"] = true;

    /// <summary>
    /// A label such as "end_12", or with no role, the one that the statement declares.
    /// </summary>
    public int LabelId(SyntaxNode owner, string role = "")
    {
        if (labelIds.TryGetValue((owner, role), out int id)) return id;
        labels.Add(role == ""
            ? ((LabeledStatementSyntax)owner).Identifier.Text
            : $"{role}_{Lines.Of(owner)}");
        return labelIds[(owner, role)] = labels.Count - 1;
    }

    /// <summary>
    /// A clause of a query is a lambda with no symbol, and its syntax is its body.
    /// </summary>
    public Node Define(SyntaxNode syntax, string kind, IMethodSymbol? symbol)
    {
        Node function = functions[FunctionId(syntax)];
        function["kind"] = kind;
        function["name"] = kind == "lambda" ? "" : Shapes.Escaped(symbol!.Name);
        function["returns"] = symbol == null ? "" : Types.Name(symbol.ReturnType);
        function["result"] = port?.TypeId(symbol?.ReturnType);
        function["type_parameters"] =
            symbol?.TypeParameters.Select(parameter => parameter.Name).ToList();
        function["constraints"] = symbol == null ? "" : Types.Constraints(symbol.TypeParameters);
        function["parameters"] = symbol?.Parameters.Select(VariableId).OfType<int>().ToList();
        function["async"] = symbol?.IsAsync == true;
        function["first_line"] = Lines.At(syntax.SyntaxTree, Shapes.StartOfHeading(syntax));
        function["last_line"] = Lines.At(syntax.SyntaxTree, syntax.Span.End - 1);
        function["loop_position"] =
            syntax.Ancestors().FirstOrDefault(Shapes.IsLoopOrLambda)?.SpanStart ?? -1;
        function["iterator"] = Shapes.IsIterator(syntax) ? IteratorFacts(symbol!, syntax) : null;
        function["body"] = new StatementTree(this).Body(syntax, symbol);
        return function;
    }

    /// <summary>The index of a member that does no more than reach `base.member`.</summary>
    public int BaseWrapper(ISymbol member)
    {
        string[] wrapper = member switch
        {
            IMethodSymbol method => MethodWrapper(method.ConstructedFrom),
            IPropertySymbol property =>
            [
                Types.Name(property.Type) + " ",
                " {" + (property.IsWriteOnly ? "" : $" get => base.{property.Name};")
                    + (property.IsReadOnly ? "" : $" set => base.{property.Name} = value;") + " }",
            ],
            _ => throw new CannotBind($"base.{member.Name} is neither a method nor a property"),
        };
        if (!baseWrappers.Exists(known => known.SequenceEqual(wrapper))) baseWrappers.Add(wrapper);
        return baseWrappers.FindIndex(known => known.SequenceEqual(wrapper));
    }

    string[] MethodWrapper(IMethodSymbol method)
    {
        string generic =
            method.IsGenericMethod ? $"<{string.Join(", ", method.TypeParameters)}>" : "";
        IEnumerable<string> parameters = method.Parameters.Select(parameter =>
            $"{Modifiers(parameter)}{Types.Name(parameter.Type)} {Shapes.Escaped(parameter.Name)}"
            + $"{Default(parameter)}");
        IEnumerable<string> arguments = method.Parameters.Select(parameter =>
            (parameter.IsParams ? "" : Modifiers(parameter)) + Shapes.Escaped(parameter.Name));
        return
        [
            Types.Name(method.ReturnType) + " ",
            $"{generic}({string.Join(", ", parameters)}){Types.Constraints(method.TypeParameters)}"
                + $" => base.{method.Name}{generic}({string.Join(", ", arguments)});",
        ];
    }

    Node IteratorFacts(IMethodSymbol method, SyntaxNode syntax)
    {
        if (method.IsAsync)
        {
            throw new CannotBind(
                $"line {Lines.Of(syntax)} has an async iterator, "
                + "which becomes another kind of machine");
        }
        var returned = (INamedTypeSymbol)method.ReturnType;
        return new Node
        {
            ["element"] = Types.Of(returned.TypeArguments.FirstOrDefault()
                ?? Model.Compilation.GetSpecialType(SpecialType.System_Object)),
            ["enumerable"] = returned.Name == "IEnumerable",
        };
    }

    Node Describe(ISymbol symbol, SyntaxNode? declaration)
    {
        var node = new Node
        {
            ["kind"] = symbol is ILocalSymbol ? "local" : "parameter",
            ["name"] = Shapes.Escaped(symbol.Name),
            ["line"] = Lines.Of(declaration ?? member.Syntax),
            ["pattern"] = declaration is CatchDeclarationSyntax
                || declaration?.FirstAncestorOrSelf<PatternSyntax>() != null,
            ["case"] = declaration?.FirstAncestorOrSelf<SwitchLabelSyntax>() != null,
        };
        if (symbol is ILocalSymbol local)
        {
            node["type"] = Types.Of(local.Type, local.IsRef);
            node["modifiers"] =
                !local.IsRef ? "" : local.RefKind == RefKind.Ref ? "ref " : "ref readonly ";
        }
        else if (symbol is IParameterSymbol parameter)
        {
            node["type"] = Types.Of(parameter.Type);
            node["modifiers"] = Modifiers(parameter);
            node["default"] = Default(parameter);
        }
        return node;
    }

    static string Modifiers(IParameterSymbol parameter) => parameter.RefKind switch
    {
        RefKind.None => parameter.IsParams ? "params " : "",
        RefKind.Ref => "ref ",
        RefKind.Out => "out ",
        _ => "in ",
    };

    string Default(IParameterSymbol parameter) => !parameter.HasExplicitDefaultValue
        ? ""
        : " = " + Shapes.Constant(parameter.ExplicitDefaultValue, parameter.Type, Types);
}
