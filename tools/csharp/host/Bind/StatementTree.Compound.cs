// The statements that have others inside them: if, the loops, switch, try, using and lock.
using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Host;

internal sealed partial class StatementTree
{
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
            Node value = Expression(pieces, ExpressionFlow.Sequence());
            return new() { ["pattern"] = With(value, "term", tree.Terms?.Of(constant)) };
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
            ["heading"] = With(Expression(heading, ExpressionFlow.Sequence()), "term", tree.Terms?.OfCatch(handler)),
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
}
