// What only the user's own class can name: a member of its base, or a parameter of its primary
// constructor. The machine is another class, so it reaches each through a wrapper.

namespace Host;

/// <summary>Each method gives an index into the table.</summary>
internal sealed class HiddenMembers(MethodTree tree, IMethodSymbol user)
{
    readonly Dictionary<ISymbol, int> ids = new(SymbolEqualityComparer.Default);
    int wrappers;

    public List<Node> Table { get; } = [];

    /// <summary>`access` is `base.name` or `base[index]`.</summary>
    public int OfBase(SyntaxNode access)
    {
        ISymbol? member = Shapes.SymbolOf(access, tree.Model);
        if (member == null || (access is ElementAccessExpressionSyntax && tree.Port == null))
        {
            throw new CannotBind($"line {Lines.Of(access)} has `{access}`, which no other class can reach");
        }
        member = (member as IMethodSymbol)?.ConstructedFrom ?? member;
        if (ids.TryGetValue(member, out int id)) return id;

        string written = "base." + Shapes.Escaped(member.Name);
        Node entry = member switch
        {
            IMethodSymbol method => MethodWrapper(method, written),
            IPropertySymbol property => PropertyWrapper(property.Type, written, !property.IsWriteOnly, !property.IsReadOnly),
            _ => new Node(),
        };
        if (member is IMethodSymbol or IPropertySymbol) entry["wrapper"] = wrappers++;
        return Add(member, written, entry);
    }

    /// <summary>Null for any other symbol. An initializer runs in the constructor, and has the parameter itself.</summary>
    public int? OfKeptParameter(ISymbol? symbol)
    {
        if (symbol is not IParameterSymbol { DeclaringSyntaxReferences: [var declared] } parameter
            || declared.GetSyntax().Parent?.Parent is not TypeDeclarationSyntax
            || user.MethodKind == MethodKind.Constructor)
        {
            return null;
        }
        if (ids.TryGetValue(parameter, out int id)) return id;
        string name = Shapes.Escaped(parameter.Name);
        Node entry = PropertyWrapper(parameter.Type, name, canRead: true, canWrite: !user.ContainingType.IsReadOnly);
        return Add(parameter, name, entry.With("parameter", true));
    }

    int Add(ISymbol member, string written, Node entry)
    {
        Table.Add(entry.With("written", written).With("name", Shapes.Escaped(member.Name)));
        return ids[member] = Table.Count - 1;
    }

    Node PropertyWrapper(ITypeSymbol type, string written, bool canRead, bool canWrite) => new()
    {
        ["before_name"] = tree.Types.Name(type) + " ",
        ["after_name"] = $" {{{(canRead ? $" get => {written};" : "")}{(canWrite ? $" set => {written} = value;" : "")} }}",
    };

    Node MethodWrapper(IMethodSymbol method, string written)
    {
        static string Words(params string?[] words) => string.Join(' ', words.OfType<string>());

        string generic = method.IsGenericMethod ? $"<{string.Join(", ", method.TypeParameters)}>" : "";
        IEnumerable<string> parameters = method.Parameters.Select(it => Words(
            Shapes.ModifierOf(it), tree.Types.Name(it.Type), Shapes.Escaped(it.Name), it.HasExplicitDefaultValue ? "=" : null, Shapes.DefaultOf(it, tree.Types)));
        IEnumerable<string> arguments = method.Parameters.Select(it => Words(it.IsParams ? null : Shapes.ModifierOf(it), Shapes.Escaped(it.Name)));
        return new Node
        {
            ["before_name"] = tree.Types.Name(method.ReturnType) + " ",
            ["after_name"] = $"{generic}({string.Join(", ", parameters)}){tree.Types.Constraints(method.TypeParameters)}"
                + $" => {written}{generic}({string.Join(", ", arguments)});",
        };
    }
}
