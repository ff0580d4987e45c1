// One node of the tree in tools/lower/expression.hpp, while it is being put together.

namespace Host;

internal sealed class ExpressionNode(string kind, params IEnumerable<ExpressionNode> operands)
{
    readonly Node facts = new() { ["kind"] = kind };

    public string Kind => kind;

    public List<ExpressionNode> Operands { get; } = [.. operands];

    /// <summary>
    /// The gap that it leaves in its parent's text. Null if nothing of it was written, and empty for
    /// the `this.` that a name implies.
    /// </summary>
    public TextSpan? Span { get; set; }

    /// <summary>A value that is null or false is left out.</summary>
    public ExpressionNode With(string key, object? value)
    {
        if (value is not (null or false)) facts[key] = value;
        return this;
    }

    public Node ToNode()
    {
        if (Operands.Count > 0) facts["operands"] = Operands.ConvertAll(operand => operand.ToNode());
        return facts;
    }
}
