// The body of one function, as the statements of tools/lower/statement.hpp. Each variable is put in
// the block that C# gives it as its scope.
using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Host;

internal sealed class StatementTree(MethodTree tree)
{
    readonly ExpressionFlow flow = new(tree);
    readonly Resources resources = new(tree);

    /// <summary>The variables of the innermost block.</summary>
    List<int> scope = [];

    SemanticModel Model => tree.Model;

    public Node Body(SyntaxNode function, IMethodSymbol? symbol)
    {
        SyntaxNode body = symbol == null ? function : function switch
        {
            AnonymousFunctionExpressionSyntax lambda => lambda.Body,
            ArrowExpressionClauseSyntax arrow => arrow.Expression,
            EqualsValueClauseSyntax initializer => initializer.Value,
            CompilationUnitSyntax => function,
            _ => function.ChildNodes().Last() is ArrowExpressionClauseSyntax arrow
                ? arrow.Expression
                : function.ChildNodes().Last(),
        };
        bool returnsNothing = symbol != null
            && (symbol.ReturnsVoid
                || (symbol.IsAsync && symbol.ReturnType is INamedTypeSymbol { Arity: 0 }));
        return Block(body, () => body switch
        {
            BlockSyntax block => All(block.Statements),
            CompilationUnitSyntax file =>
                All(file.Members.OfType<GlobalStatementSyntax>().Select(top => top.Statement)),
            ThrowExpressionSyntax thrown => [At(body, "throw", thrown.Expression)],
            _ => [At(body, returnsNothing ? "evaluate" : "return", body)],
        });
    }

    Node Block(SyntaxNode syntax, Func<List<Node>> statements)
    {
        (List<int> outer, scope) = (scope, []);
        var block = new Node { ["variables"] = scope, ["position"] = syntax.SpanStart };
        block["statements"] = statements();
        block["has_constant"] = syntax.ChildNodes()
            .Any(child => child is LocalDeclarationStatementSyntax { IsConst: true });
        scope = outer;
        return block;
    }

    /// <summary>The body of a loop or an if is a scope, with braces or without.</summary>
    Node Block(StatementSyntax body) =>
        Block(body, () => body is BlockSyntax block ? All(block.Statements) : Of(body));

    static Node Nested(SyntaxNode syntax, Node block) =>
        With(Kind(syntax, "block"), "block", block);

    /// <summary>`using var x = …;` holds its resource for the rest of the block.</summary>
    List<Node> All(IEnumerable<StatementSyntax> statements)
    {
        List<Node> all = [];
        foreach (StatementSyntax statement in statements)
        {
            if (statement is LocalDeclarationStatementSyntax { UsingKeyword.RawKind: not 0 } held)
            {
                IEnumerable<StatementSyntax> rest =
                    statements.SkipWhile(one => one != held).Skip(1);
                return [.. all, .. Holding([.. held.Declaration.Variables], () => All([.. rest]))];
            }
            all.AddRange(Of(statement));
        }
        return all;
    }

    List<Node> Of(StatementSyntax statement) => statement switch
    {
        BlockSyntax => [Nested(statement, Block(statement))],
        CheckedStatementSyntax { Block: var block } => Of(block),
        UnsafeStatementSyntax { Block: var block } => Of(block),
        EmptyStatementSyntax or LocalDeclarationStatementSyntax { IsConst: true } => [],
        LocalDeclarationStatementSyntax local => [.. local.Declaration.Variables.Select(Declare)],
        ExpressionStatementSyntax plain => Evaluate(plain.Expression),
        LabeledStatementSyntax labeled =>
            [
                With(Kind(statement, "label"), "label", tree.LabelId(labeled)),
                .. Of(labeled.Statement),
            ],
        GotoStatementSyntax or BreakStatementSyntax or ContinueStatementSyntax => [Jump(statement)],
        YieldStatementSyntax { Expression: null } => [Kind(statement, "yield_break")],
        YieldStatementSyntax yield =>
            [With(At(yield, "yield", yield.Expression), "rank", RankOnLine(yield))],
        ReturnStatementSyntax exit => [At(exit, "return", exit.Expression)],
        ThrowStatementSyntax exit => [At(exit, "throw", exit.Expression)],
        IfStatementSyntax test => [If(test)],
        WhileStatementSyntax loop => [Loop(loop, "while", loop.Condition, [], loop.Statement)],
        DoStatementSyntax loop => [Loop(loop, "do", loop.Condition, [], loop.Statement)],
        ForStatementSyntax loop => [Nested(loop, Block(loop, () => For(loop)))],
        CommonForEachStatementSyntax loop => [Nested(loop, Block(loop, () => [Foreach(loop)]))],
        SwitchStatementSyntax choice => [Switch(choice)],
        TryStatementSyntax attempt => [Try(attempt)],
        UsingStatementSyntax held => [Nested(held, Block(held, () => Using(held)))],
        LockStatementSyntax held => [Lock(held)],
        LocalFunctionStatementSyntax function => [Define(function)],
        _ => throw new CannotBind(
            $"line {Lines.Of(statement)} has a `{statement.GetFirstToken()}` statement"),
    };

    Node Declare(VariableDeclaratorSyntax declarator)
    {
        var local = (ILocalSymbol)Model.GetDeclaredSymbol(declarator)!;
        scope.Add(tree.VariableId(local)!.Value);
        Node declare = With(Kind(declarator, "declare"), "variable", scope[^1]);
        if (declarator.Initializer?.Value is not { } value) return declare;
        // Only a declaration may leave out the `new int[]` of `{ 1, 2 }`.
        string before =
            value is InitializerExpressionSyntax ? $"new {tree.Types.Name(local.Type)} " : "";
        return With(declare, "value", Value(value, before));
    }

    List<Node> Evaluate(ExpressionSyntax expression)
    {
        if (resources.IsOmittedCall(expression)) return [];
        Node evaluate = At(expression, "evaluate", expression);
        return expression is AssignmentExpressionSyntax
            { Left: TupleExpressionSyntax or DeclarationExpressionSyntax } split
            ? [.. Declarations(split.Left), evaluate]
            : [evaluate];
    }

    /// <summary>
    /// C# 9 cannot mix new variables and fields in one deconstruction, so it declares none.
    /// </summary>
    IEnumerable<Node> Declarations(SyntaxNode left) =>
        tree.VariablesIn(left).Select(id => With(Kind(left, "declare"), "variable", id));

    Node Jump(StatementSyntax jump)
    {
        int label = jump switch
        {
            BreakStatementSyntax => tree.LabelId(
                jump.Ancestors().First(
                    outer => Shapes.IsLoop(outer) || outer is SwitchStatementSyntax),
                "end"),
            ContinueStatementSyntax => tree.LabelId(jump.Ancestors().First(Shapes.IsLoop), "next"),
            _ => (Model.GetOperation(jump) as IBranchOperation)?.Target
                .DeclaringSyntaxReferences[0].GetSyntax() switch
            {
                SwitchLabelSyntax target => tree.LabelId(target.Parent!, "case"),
                LabeledStatementSyntax target => tree.LabelId(target),
                _ => throw new CannotBind(
                    $"the goto at line {Lines.Of(jump)} names an unknown case"),
            },
        };
        return With(
            With(Kind(jump, "jump"), "label", label), "as_written", jump.ToString().TrimEnd(';'));
    }

    static int RankOnLine(YieldStatementSyntax yield)
    {
        int rank = 0;
        int start = yield.SyntaxTree.GetText().Lines.GetLineFromPosition(yield.SpanStart).Start;
        for (SyntaxToken token = yield.YieldKeyword.GetPreviousToken();
            token.SpanStart >= start && token.Parent != null;
            token = token.GetPreviousToken())
        {
            if (token.Parent is YieldStatementSyntax && token.IsKind(SyntaxKind.ReturnKeyword))
            {
                rank++;
            }
        }
        return rank;
    }

    Node If(IfStatementSyntax test)
    {
        Node node = At(test, "if", test.Condition);
        node["body"] = Block(test.Statement);
        node["else"] = test.Else == null ? null : Block(test.Else.Statement);
        return node;
    }

    List<Node> For(ForStatementSyntax loop) =>
    [
        .. (loop.Declaration?.Variables ?? []).Select(Declare),
        .. loop.Initializers.SelectMany(Evaluate),
        Loop(loop, "for", loop.Condition, [.. loop.Incrementors], loop.Statement),
    ];

    Node Loop(
        StatementSyntax loop, string kind, ExpressionSyntax? condition, ExpressionSyntax[] steps,
        StatementSyntax body)
    {
        Node node = Kind(loop, kind);
        node["lap"] = Block(loop, () =>
        {
            node["value"] = condition == null ? null : Value(condition);
            node["steps"] = Array.ConvertAll(steps, step => Value(step));
            return [];
        });
        return WithBody(node, loop, body);
    }

    Node Foreach(CommonForEachStatementSyntax loop)
    {
        Node node = Kind(loop, "foreach");
        (string before, string after) = resources.DescribeWalk(loop, node);
        node["value"] = Value(loop.Expression, before, after);
        node["lap"] = Block(loop, () =>
        {
            if (loop is ForEachVariableStatementSyntax { Variable: var left })
            {
                scope.AddRange(tree.VariablesIn(left));
                Node assign = Expression(
                    [.. new ExpressionText(tree, left).Of(left), " = "], flow.Assigned(left));
                return [.. Declarations(left), With(Kind(loop, "evaluate"), "value", assign)];
            }
            var item = (ILocalSymbol)Model.GetDeclaredSymbol(loop)!;
            scope.Add(tree.VariableId(item)!.Value);
            Node cast = Expression(
                [resources.CastOfElement(loop, item.Type)], ExpressionFlow.Sequence());
            return [With(With(Kind(loop, "declare"), "variable", scope[^1]), "value", cast)];
        });
        return WithBody(node, loop, loop.Statement);
    }

    Node WithBody(Node node, StatementSyntax loop, StatementSyntax body)
    {
        node["body"] = Block(body);
        node["break"] = tree.LabelId(loop, "end");
        node["continue"] = tree.LabelId(loop, "next");
        return node;
    }

    /// <summary>Roslyn lists the variables of the cases after those of the statements.</summary>
    Node Switch(SwitchStatementSyntax choice)
    {
        Node node = At(choice, "switch", choice.Expression);
        node["type"] = tree.Types.Of(Model.GetTypeInfo(choice.Expression).ConvertedType);
        node["break"] = tree.LabelId(choice, "end");
        node["scope"] = Block(choice, () =>
        {
            List<Node> sections = [.. choice.Sections.Select(Section)];
            for (int i = 0; i < sections.Count; i++)
            {
                sections[i]["cases"] = choice.Sections[i].Labels.Select(Case).ToList();
            }
            node["sections"] = sections;
            return [];
        });
        return node;
    }

    Node Section(SwitchSectionSyntax section) => new()
    {
        ["line"] = Lines.Of(section),
        ["label"] = tree.LabelId(section, "case"),
        ["body"] = new Node { ["statements"] = All(section.Statements) },
    };

    Node Case(SwitchLabelSyntax label)
    {
        if (label is CaseSwitchLabelSyntax { Value: var constant })
        {
            List<object> pieces = new ExpressionText(tree, label).Of(constant);
            return new() { ["pattern"] = Expression(pieces, ExpressionFlow.Sequence()) };
        }
        if (label is not CasePatternSwitchLabelSyntax
            { Pattern: var pattern, WhenClause: var guard })
        {
            return new();
        }
        scope.AddRange(tree.VariablesIn(pattern));
        return new()
        {
            ["pattern"] = Expression(
                new ExpressionText(tree, label).Of(pattern),
                flow.OfPattern(pattern, ExpressionFlow.Sequence())),
            ["variables"] = tree.VariablesIn(pattern),
            ["guard"] = guard == null ? null : Value(guard.Condition),
        };
    }

    Node Try(TryStatementSyntax attempt)
    {
        Node node = Kind(attempt, "try");
        node["body"] = Block(attempt.Block);
        node["catches"] = attempt.Catches.Select(Catch).ToList();
        node["finally"] = attempt.Finally == null ? null : Block(attempt.Finally.Block);
        return node;
    }

    /// <summary>
    /// The exception's variable gets its value in the block, so the filter sees it as text.
    /// </summary>
    Node Catch(CatchClauseSyntax handler)
    {
        int? exception = handler.Declaration == null
            ? null
            : tree.VariableId(Model.GetDeclaredSymbol(handler.Declaration));
        List<object> heading =
            new ExpressionText(tree, handler).Of([.. handler.ChildNodesAndTokens().SkipLast(1)]);
        Node filter = handler.Filter == null
            ? ExpressionFlow.Sequence()
            : flow.Of(handler.Filter.FilterExpression);
        return new Node
        {
            ["heading"] = Expression(heading, ExpressionFlow.Sequence()),
            ["body"] = Block(handler, () =>
            {
                Node evaluate = With(Kind(handler, "evaluate"), "value", Expression([], filter));
                List<Node> statements = [evaluate, .. Of(handler.Block)];
                if (exception is not { } id) return statements;
                scope.Add(id);
                tree.OtherNames.Add(handler.Declaration!.Identifier.Text);
                return [With(Kind(handler, "bind"), "variable", id), .. statements];
            }),
        };
    }

    List<Node> Using(UsingStatementSyntax held)
    {
        if (held.Declaration != null)
        {
            return Holding(
                [.. held.Declaration.Variables], () => [Nested(held, Block(held.Statement))]);
        }
        if (Model.GetConstantValue(held.Expression!).HasValue)
        {
            return [Nested(held, Block(held.Statement))];
        }
        Node node = At(held, "using", held.Expression);
        resources.DescribeResource(Model.GetTypeInfo(held.Expression!).Type, node);
        return [With(node, "body", Block(held.Statement))];
    }

    /// <summary>
    /// Each variable is declared, and then held while the others are and the body runs.
    /// </summary>
    List<Node> Holding(List<VariableDeclaratorSyntax> declarators, Func<List<Node>> body)
    {
        if (declarators is not [var first, ..]) return body();
        Node declare = Declare(first);
        Node held = With(Kind(first, "using"), "variable", declare["variable"]);
        resources.DescribeResource(((ILocalSymbol)Model.GetDeclaredSymbol(first)!).Type, held);
        List<Node> statements = Holding([.. declarators.Skip(1)], body);
        return [declare, With(held, "body", new Node { ["statements"] = statements })];
    }

    Node Lock(LockStatementSyntax held)
    {
        Node node = At(held, "lock", held.Expression);
        ITypeSymbol? type = Model.GetTypeInfo(held.Expression).Type;
        node["type"] =
            tree.Types.Of(type is ITypeParameterSymbol ? Model.Compilation.ObjectType : type);
        return With(node, "body", Block(held.Statement));
    }

    Node Define(LocalFunctionStatementSyntax function)
    {
        tree.Define(function, "local_function", (IMethodSymbol?)Model.GetDeclaredSymbol(function));
        return With(Kind(function, "define"), "function", tree.FunctionId(function));
    }

    Node Value(SyntaxNode expression, string before = "", string after = "")
    {
        scope.AddRange(tree.VariablesIn(expression));
        List<object> pieces =
            [before, .. new ExpressionText(tree, expression).Of(expression), after];
        pieces.RemoveAll(piece => piece is "");
        return Expression(pieces, flow.Of(expression));
    }

    static Node Expression(List<object> pieces, Node flow) =>
        new() { ["pieces"] = pieces, ["flow"] = flow };

    Node At(SyntaxNode statement, string kind, SyntaxNode? value) =>
        With(Kind(statement, kind), "value", value == null ? null : Value(value));

    static Node Kind(SyntaxNode statement, string kind) =>
        new() { ["kind"] = kind, ["line"] = Lines.Of(statement) };

    static Node With(Node node, string key, object? value)
    {
        node[key] = value;
        return node;
    }
}
