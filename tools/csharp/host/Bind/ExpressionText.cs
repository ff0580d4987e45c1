// An expression as the text that its author wrote, with a hole wherever a pass may have to change
// it. tools/lower/expression.hpp has the kinds of hole.
using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;
using Microsoft.CodeAnalysis.Text;

namespace Host;

internal sealed class ExpressionText(MethodTree tree, SyntaxNode root)
{
    readonly List<object> pieces = [];
    readonly TextLineCollection lines = root.SyntaxTree.GetText().Lines;
    int? previousEnd;

    /// <summary>
    /// What is declared in this part is plain text, as a lambda's own variables are here.
    /// </summary>
    TextSpan plain = root is CatchClauseSyntax ? root.Span : default;

    /// <summary>Whether the text is already inside a checked(…) or unchecked(…).</summary>
    bool isWrapped;

    SemanticModel Model => tree.Model;

    public List<object> Of(params SyntaxNodeOrToken[] parts)
    {
        foreach (SyntaxNodeOrToken part in parts) Write(part);
        return pieces;
    }

    void Write(SyntaxNodeOrToken part)
    {
        if (part.Span.IsEmpty) return;
        Space(part.SpanStart);
        if (part.AsNode() is not { } node) Add(part.ToString());
        else if (!WriteChecked(node) && !WriteSpecial(node)) WriteChildren(node);
        previousEnd = part.Span.End;
    }

    void WriteChildren(SyntaxNode node, int skipped = 0)
    {
        foreach (SyntaxNodeOrToken child in node.ChildNodesAndTokens().Skip(skipped)) Write(child);
    }

    /// <summary>
    /// Comments are dropped. Lines break where they did, and keep their indentation.
    /// </summary>
    void Space(int next)
    {
        if (previousEnd is not { } end || end >= next) return;
        previousEnd = next;
        if (lines.IndexOf(end) == lines.IndexOf(next)) Add(" ");
        else Hole("line_break", Math.Max(IndentAt(next) - IndentAt(root.SpanStart), 0));
    }

    int IndentAt(int position) => lines.GetLineFromPosition(position).ToString()
        .TakeWhile(char.IsWhiteSpace).Sum(space => space == '\t' ? 4 : 1);

    /// <summary>
    /// A checked block may lose its braces, so each operation in it says so for itself.
    /// </summary>
    bool WriteChecked(SyntaxNode node)
    {
        bool mayOverflow = node is CastExpressionSyntax or BinaryExpressionSyntax
            or PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax
            || (node is AssignmentExpressionSyntax
                && !node.IsKind(SyntaxKind.SimpleAssignmentExpression));
        if (isWrapped || !mayOverflow || node.Ancestors().FirstOrDefault(
                outer => outer is CheckedStatementSyntax or CheckedExpressionSyntax)
                is not CheckedStatementSyntax block
            || Model.GetTypeInfo(node).Type is not { IsValueType: true })
        {
            return false;
        }
        bool isStatement = node.Parent is ExpressionStatementSyntax
            || (node.Parent is ForStatementSyntax loop && node != loop.Condition);
        Add($"{(isStatement ? "_ = " : "")}{block.Keyword.Text}(");
        isWrapped = true;
        if (!WriteSpecial(node)) WriteChildren(node);
        isWrapped = false;
        Add(")");
        return true;
    }

    bool WriteSpecial(SyntaxNode node)
    {
        switch (node)
        {
            case SimpleNameSyntax name: return WriteName(name);
            case ThisExpressionSyntax when tree.Self is { } self:
                Hole("use", self);
                return true;
            case MemberAccessExpressionSyntax { Expression: BaseExpressionSyntax } access:
                return WriteBaseMember(access.Name);
            case InvocationExpressionSyntax call: return WriteCall(call);
            case ArgumentListSyntax arguments: return WriteCallerInfo(arguments, skipped: 0);
            case DeclarationExpressionSyntax declaration: return WriteDeclaration(declaration);
            case SingleVariableDesignationSyntax designation:
                return WriteVariable(
                    "pattern_variable", Model.GetDeclaredSymbol(designation),
                    designation.Identifier);
            case IsPatternExpressionSyntax test: return WritePattern(test);
            case AnonymousFunctionExpressionSyntax lambda: return WriteLambda(lambda);
            case ExpressionSyntax when Shapes.Folded(node, Model) is { } rest:
                string type = node is ConditionalExpressionSyntax
                    && Model.GetTypeInfo(node).Type is { } known
                    ? tree.Types.Name(known)
                    : "";
                Add(type == "" ? "(" : $"({type})(");
                previousEnd = null;
                Write(rest);
                Add(")");
                return true;
            default: return false;
        }
    }

    bool WriteName(SimpleNameSyntax name)
    {
        if (Shapes.IsQualified(name)) return false;
        ISymbol? symbol = Shapes.SymbolOf(name, Model);
        if (symbol is ILocalSymbol { IsConst: true } constant && !IsPlain(symbol))
        {
            Add(Shapes.Constant(constant.ConstantValue, constant.Type, tree.Types));
            return true;
        }
        if (symbol is IMethodSymbol { MethodKind: MethodKind.LocalFunction } function
            && !IsPlain(symbol))
        {
            WriteLocalFunction(function, Model.GetTypeInfo(name).ConvertedType
                ?? Model.GetTypeInfo(name.Parent!.Parent!.Parent!).Type, hasArguments: false);
            return true;
        }
        if (Shapes.ImpliesThis(name, symbol) && tree.Self is { } self)
        {
            Hole("receiver", self);
            return false;
        }
        // Inside the machine, these names would mean its own members.
        if (symbol is { IsStatic: true, ContainingType: { } owner } and not ITypeSymbol
            && symbol.Name is "MoveNext" or "Dispose" or "GetEnumerator" or "ToString" or "Equals"
                or "GetHashCode" or "GetType")
        {
            Add(tree.Types.Name(owner) + ".");
        }
        if (symbol is ILocalSymbol or IParameterSymbol) Add(InferredName(name));
        return WriteVariable("use", symbol, name.Identifier);
    }

    /// <summary>
    /// In `new { x }` and `(x, y)`, a member is named after a variable that may be renamed.
    /// </summary>
    static string InferredName(SimpleNameSyntax name) => name.Parent switch
    {
        AnonymousObjectMemberDeclaratorSyntax { NameEquals: null } => $"{name} = ",
        ArgumentSyntax { NameColon: null, Parent: TupleExpressionSyntax tuple }
            when tuple.FirstAncestorOrSelf<AssignmentExpressionSyntax>()?.Left
                    is not (TupleExpressionSyntax or DeclarationExpressionSyntax)
                && tuple.Arguments.Count(other => other.ToString() == name.ToString()) == 1 =>
                    $"{name}: ",
        _ => "",
    };

    bool WriteVariable(string hole, ISymbol? symbol, SyntaxToken name)
    {
        if (symbol != null && !IsPlain(symbol) && tree.VariableId(symbol) is { } id)
        {
            Hole(hole, id);
            return true;
        }
        tree.OtherNames.Add(name.Text);
        return false;
    }

    bool WriteBaseMember(SimpleNameSyntax name)
    {
        if (Shapes.SymbolOf(name, Model) is not { } member || tree.Self is not { } self)
        {
            return false;
        }
        if (member is IFieldSymbol or IEventSymbol)
        {
            Hole("receiver", self);
            Add(name.ToString());
            return true;
        }
        Node hole = Hole("base", self);
        hole["name"] = name.Identifier.Text;
        hole["wrapper"] = tree.BaseWrapper(member);
        if (name is GenericNameSyntax generic) Add(generic.TypeArgumentList.ToString());
        return true;
    }

    bool WriteCall(InvocationExpressionSyntax call)
    {
        if (call.Expression is not SimpleNameSyntax name) return false;
        if (Model.GetConstantValue(call).Value is string nameOf)
        {
            Add(SymbolDisplay.FormatLiteral(nameOf, quote: true));
            return true;
        }
        if (Shapes.SymbolOf(name, Model)
                is not IMethodSymbol { MethodKind: MethodKind.LocalFunction } function
            || IsPlain(function))
        {
            return false;
        }
        WriteLocalFunction(function, null, call.ArgumentList.Arguments.Count > 0);
        previousEnd = null;
        if (!WriteCallerInfo(call.ArgumentList, skipped: 1)) WriteChildren(call.ArgumentList, 1);
        return true;
    }

    /// <summary>
    /// A [CallerMemberName] or [CallerLineNumber] argument depends on where the call stands, so it
    /// is written out. False, with nothing written, if the call has none.
    /// </summary>
    bool WriteCallerInfo(ArgumentListSyntax arguments, int skipped)
    {
        static bool IsCallerInfo(IParameterSymbol? parameter) =>
            parameter is { IsOptional: true } && parameter.GetAttributes().Any(attribute =>
                attribute.AttributeClass?.Name
                    is "CallerMemberNameAttribute" or "CallerLineNumberAttribute");

        if (Model.GetSymbolInfo(arguments.Parent!).Symbol is not IMethodSymbol method
            || !method.Parameters.Any(IsCallerInfo))
        {
            return false;
        }
        foreach (SyntaxNodeOrToken part in arguments.ChildNodesAndTokens().Skip(skipped).SkipLast(1))
        {
            Write(part);
        }
        IEnumerable<IArgumentOperation> all = Model.GetOperation(arguments.Parent!) switch
        {
            IInvocationOperation call => call.Arguments,
            IObjectCreationOperation creation => creation.Arguments,
            _ => Enumerable.Empty<IArgumentOperation>(),
        };
        string implied = string.Join(", ",
            from one in all
            where one.ArgumentKind == ArgumentKind.DefaultValue && IsCallerInfo(one.Parameter)
            let value = (one.Value as IConversionOperation)?.Operand ?? one.Value
            select $"{one.Parameter!.Name}: "
                + Shapes.Constant(value.ConstantValue.Value, value.Type!, tree.Types));
        Add($"{(implied != "" && arguments.Arguments.Count > 0 ? ", " : "")}{implied})");
        return true;
    }

    void WriteLocalFunction(IMethodSymbol function, ITypeSymbol? asDelegate, bool hasArguments)
    {
        Node hole = Hole(
            "local_function", tree.FunctionId(function.DeclaringSyntaxReferences[0].GetSyntax()));
        hole["type_arguments"] = function.TypeArguments.Select(tree.Types.Name).ToList();
        hole["delegate"] = asDelegate == null ? "" : tree.Types.Name(asDelegate);
        hole["has_arguments"] = hasArguments;
    }

    /// <summary>
    /// The variables of `var (a, b) = …` are declared before it, so here they are only named.
    /// </summary>
    bool WriteDeclaration(DeclarationExpressionSyntax declaration)
    {
        if (plain.Contains(declaration.Span) || Shapes.IsInOwnScope(declaration)) return false;
        bool isOut = declaration.Parent is ArgumentSyntax argument
            && argument.RefKindKeyword.IsKind(SyntaxKind.OutKeyword);
        if (isOut && declaration.Designation is DiscardDesignationSyntax) return false;
        WriteDesignation(declaration.Designation, isOut ? "out" : "use");
        return true;
    }

    void WriteDesignation(VariableDesignationSyntax designation, string hole)
    {
        if (designation is ParenthesizedVariableDesignationSyntax { Variables: var parts })
        {
            foreach (VariableDesignationSyntax part in parts)
            {
                Add(part == parts[0] ? "(" : ", ");
                WriteDesignation(part, hole);
            }
            Add(")");
        }
        else if (tree.VariableId(Model.GetDeclaredSymbol(designation)) is { } id) Hole(hole, id);
        else Add("_");
    }

    bool WritePattern(IsPatternExpressionSyntax test)
    {
        List<int> variables = plain.Contains(test.Span) ? [] : tree.VariablesIn(test.Pattern);
        if (variables.Count == 0) return false;
        Hole("pattern_begin", variables);
        WriteChildren(test);
        Hole("pattern_end", variables)["negated"] = Shapes.IsNegated(test.Pattern);
        return true;
    }

    bool WriteLambda(AnonymousFunctionExpressionSyntax lambda)
    {
        if (plain.Contains(lambda.Span)) return false;
        bool canMove = CanBecomeMethod(lambda);
        if (canMove) Hole("lambda_begin", tree.FunctionId(lambda));
        plain = lambda.Span;
        WriteChildren(lambda);
        plain = default;
        if (canMove) Hole("lambda_end", 0);
        return true;
    }

    /// <summary>
    /// It cannot if C# has no name for its types, or it uses a variable that is only text.
    /// </summary>
    bool CanBecomeMethod(AnonymousFunctionExpressionSyntax lambda) =>
        Model.GetTypeInfo(lambda).ConvertedType is { TypeKind: TypeKind.Delegate } type
        && tree.Types.Name(type) != ""
        && (!Shapes.IsInOwnScope(lambda) || lambda.DescendantNodes().OfType<IdentifierNameSyntax>()
            .Select(name => Shapes.SymbolOf(name, Model)).All(symbol => symbol switch
            {
                IRangeVariableSymbol => false,
                ILocalSymbol { IsConst: false } => tree.VariableId(symbol) != null,
                _ => true,
            }));

    bool IsPlain(ISymbol symbol) =>
        symbol.Locations is [var place, ..] && place.SourceTree == root.SyntaxTree
            && plain.Contains(place.SourceSpan);

    void Add(string text)
    {
        if (pieces is [.., string last]) pieces[^1] = last + text;
        else if (text != "") pieces.Add(text);
    }

    Node Hole(string kind, object value)
    {
        var hole = new Node { [kind] = value };
        pieces.Add(hole);
        return hole;
    }
}
