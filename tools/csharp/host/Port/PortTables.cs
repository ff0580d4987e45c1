// The types and the members of a script, as the tables of tools/port/script.hpp. Each refers
// to the others by index. To ask for a member's index is what brings it in, and its body with it.
using Microsoft.CodeAnalysis.Operations;

namespace Host;

internal sealed class PortTables(CSharpCompilation compilation, List<Diagnostic> errors)
{
    static readonly string[] CallsByName = ["StartCoroutine", "Invoke", "InvokeRepeating"];

    readonly List<Node> types = [];
    readonly List<Node> members = [];
    readonly List<SyntaxTree> files = [compilation.SyntaxTrees[0]];
    readonly Dictionary<string, int> typeIds = [];
    readonly Dictionary<ISymbol, int> memberIds = new(SymbolEqualityComparer.Default);
    readonly Dictionary<SyntaxTree, SemanticModel> models = [];
    readonly Queue<ISymbol> unbound = [];

    public Node ToNode()
    {
        while (unbound.Count > 0) Bind(unbound.Dequeue());
        return new Node
        {
            ["files"] = files.ConvertAll(file => new Node { ["path"] = file.FilePath, ["comments"] = Comments.In(file) }),
            ["types"] = types,
            ["members"] = members,
        };
    }

    /// <summary>With all of its members, and those that it inherits from the user's classes.</summary>
    public void AddWhole(INamedTypeSymbol type)
    {
        TypeId(type);
        foreach (ISymbol member in type.GetMembers().Where(IsDeclared)) MemberId(member);
        if (type.BaseType is { } parent && IsUsers(parent)) AddWhole(parent);
    }

    public int TypeId(ITypeSymbol? type)
    {
        string identity = type == null ? "null" : TypeFacts.Identity(type);
        if (typeIds.TryGetValue(identity, out int id)) return id;
        var node = new Node { ["identity"] = identity, ["name"] = type == null ? "null" : NameOf(type), ["kind"] = KindOf(type) };
        types.Add(node);
        id = typeIds[identity] = types.Count - 1;
        if (type is IArrayTypeSymbol array) node["arguments"] = new[] { TypeId(array.ElementType) };
        if (type is INamedTypeSymbol named) Describe(named, node);
        return id;
    }

    public int MemberId(ISymbol member)
    {
        if (memberIds.TryGetValue(member, out int id)) return id;
        var node = new Node { ["name"] = member.Name, ["kind"] = KindOf(member), ["static"] = member.IsStatic };
        members.Add(node);
        id = memberIds[member] = members.Count - 1;
        node["owner"] = TypeId(member.ContainingType);
        node["type"] = TypeId(TypeOf(member));
        node["parameters"] = ((member as IMethodSymbol)?.Parameters ?? (member as IPropertySymbol)?.Parameters)?
            .Select(Describe).ToList();
        node["type_arguments"] = (member as IMethodSymbol)?.TypeArguments.Select(TypeId).ToList();
        if (member is IFieldSymbol { HasConstantValue: true } constant) node["constant"] = Constants.Of(constant.ConstantValue);
        if (IsUsers(member)) unbound.Enqueue(member);
        else node["logged"] = LoggedMembers.Describe(member);
        return id;
    }

    public bool IsUsers(ISymbol symbol) =>
        SymbolEqualityComparer.Default.Equals(symbol.ContainingAssembly, compilation.Assembly)
        && symbol is not ITypeSymbol { TypeKind: TypeKind.Error };

    /// <summary>The method that `Invoke("Hide", 2f)` means, if the script's class has just one of that name.</summary>
    public int? MethodNamedBy(IInvocationOperation call)
    {
        if (call.TargetMethod.ContainingType.Name != "MonoBehaviour" || !CallsByName.Contains(call.TargetMethod.Name)) return null;
        if (call.Arguments[0].Value.ConstantValue.Value is not string name) return null;
        ITypeSymbol? type = call.Instance?.Type;
        while (type != null && IsUsers(type) && type.GetMembers(name).IsEmpty) type = type.BaseType;
        return type != null && IsUsers(type) && type.GetMembers(name) is [IMethodSymbol only] ? MemberId(only) : null;
    }

    void Describe(INamedTypeSymbol type, Node node)
    {
        // A delegate's are its parameters, and then its result.
        IEnumerable<ITypeSymbol> arguments = type.DelegateInvokeMethod is { } invoke
            ? invoke.Parameters.Select(parameter => parameter.Type).Append(invoke.ReturnType)
            : type.ContainingType?.TypeArguments.Concat(type.TypeArguments) ?? type.TypeArguments;
        node["arguments"] = arguments.Select(TypeId).ToList();
        if (type.EnumUnderlyingType is { } underlying)
        {
            node["base"] = TypeId(underlying);
            node["enumerators"] = type.GetMembers().OfType<IFieldSymbol>().Where(field => field.HasConstantValue)
                .Select(field => new Node { ["name"] = field.Name, ["value"] = Constants.Of(field.ConstantValue) }).ToList();
        }
        if (!IsUsers(type)) return;
        node["user"] = true;
        node["abstract"] = type.IsAbstract;
        node["static"] = type.IsStatic;
        node["defines_equality"] = ImpliedBehaviour.DefinesEquality(type);
        node["execution_order"] = ImpliedBehaviour.ExecutionOrderOf(type);
        node["refusal"] = ImpliedBehaviour.RefusalOf(type);
        Place(type, node);
        if (type.TypeKind == TypeKind.Class && type.BaseType != null) node["base"] = TypeId(type.BaseType);

        // No code names these, but the engine, a virtual call or a `new` may come to them.
        foreach (ISymbol member in type.GetMembers().Where(IsDeclared))
        {
            bool isImplied = member.IsOverride || CallGraph.IsMessage(member.Name) || CallGraph.IsShutdown(member.Name)
                || ImpliedBehaviour.InitializerOf(member) != null || ImpliedBehaviour.HookOf(member) != null
                || member is IMethodSymbol { MethodKind: MethodKind.StaticConstructor }
                    or IMethodSymbol { MethodKind: MethodKind.Constructor, Parameters: [] };
            if (isImplied) MemberId(member);
        }
    }

    Node Describe(IParameterSymbol parameter) => new()
    {
        ["name"] = parameter.Name,
        ["type"] = TypeId(parameter.Type),
        ["by_reference"] = parameter.RefKind is RefKind.Ref or RefKind.Out,
        ["in"] = parameter.RefKind is not (RefKind.None or RefKind.Ref or RefKind.Out),
    };

    void Bind(ISymbol member)
    {
        Node node = members[memberIds[member]];
        node["user"] = true;
        node["virtual"] = member.IsVirtual || member.IsAbstract || member.IsOverride;
        node["readonly"] = member is IFieldSymbol { IsReadOnly: true } or IMethodSymbol { IsReadOnly: true };
        node["ordinal"] = member.ContainingType.GetMembers().IndexOf(member, 0, SymbolEqualityComparer.Default);
        node["hook"] = ImpliedBehaviour.HookOf(member);
        Place(member, node);
        if (member is IMethodSymbol { OverriddenMethod: { } overridden }) node["overrides"] = MemberId(overridden);
        if (member is IPropertySymbol property && node["kind"] is "property")
        {
            node["getter"] = property.GetMethod is { } getter ? MemberId(getter) : null;
            node["setter"] = property.SetMethod is { } setter ? MemberId(setter) : null;
            return;
        }
        if (!member.IsDefinition || BodyOf(member) is not { } body) return;
        if (!models.TryGetValue(body.SyntaxTree, out SemanticModel? model))
        {
            Nesting.Check(body.SyntaxTree);
            model = models[body.SyntaxTree] = compilation.GetSemanticModel(body.SyntaxTree);
        }
        if (body is ConstructorDeclarationSyntax constructor && ImpliedBehaviour.CallsAnother(constructor))
        {
            node["body"] = new Node { ["refusal"] = "a constructor that calls another" };
        }
        else if (BoundMember.SymbolOf(body, model) is { } symbol)
        {
            node["body"] = BoundMember.Of(model, body, symbol, errors).ToNode(this);
        }
    }

    /// <summary>A method's or an accessor's code, or a field's initializer.</summary>
    static SyntaxNode? BodyOf(ISymbol member) => member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
    {
        BaseMethodDeclarationSyntax { Body: null, ExpressionBody: null } => null,
        AccessorDeclarationSyntax { Body: null, ExpressionBody: null } => null,
        SyntaxNode code and (BaseMethodDeclarationSyntax or AccessorDeclarationSyntax or ArrowExpressionClauseSyntax) => code,
        _ => ImpliedBehaviour.InitializerOf(member),
    };

    void Place(ISymbol symbol, Node node)
    {
        if (symbol.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is not { } syntax) return;
        if (!files.Contains(syntax.SyntaxTree)) files.Add(syntax.SyntaxTree);
        node["file"] = files.IndexOf(syntax.SyntaxTree);

        // Its comment stands before its attributes and its type.
        node["line"] = Lines.Of(syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>() ?? syntax);
        node["last_line"] = Lines.At(syntax.SyntaxTree, syntax.Span.End);
        node["name_line"] = Lines.At(syntax.SyntaxTree, symbol.Locations[0].SourceSpan.Start);
    }

    /// <summary>A property that is only `{ get; set; }` counts as a field, and so does an event.</summary>
    string KindOf(ISymbol member) => member switch
    {
        IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } => "constructor",
        IMethodSymbol => "method",
        IPropertySymbol property when IsUsers(property) && IsAutomatic(property) => "field",
        IPropertySymbol => "property",
        IEventSymbol { AddMethod.IsImplicitlyDeclared: false } => "property",
        _ => "field",
    };

    static bool IsAutomatic(IPropertySymbol property) => !property.IsVirtual && !property.IsOverride
        && property.ContainingType.GetMembers().OfType<IFieldSymbol>()
            .Any(field => SymbolEqualityComparer.Default.Equals(field.AssociatedSymbol, property));

    static bool IsDeclared(ISymbol member) =>
        !member.IsImplicitlyDeclared && member is not (INamedTypeSymbol or IMethodSymbol { AssociatedSymbol: not null });

    static ITypeSymbol? TypeOf(ISymbol member) => member switch
    {
        IMethodSymbol method => method.ReturnType,
        IPropertySymbol property => property.Type,
        IFieldSymbol field => field.Type,
        IEventSymbol raised => raised.Type,
        _ => null,
    };

    static string KindOf(ITypeSymbol? type) => type switch
    {
        IArrayTypeSymbol { Rank: 1 } => "array",
        { TypeKind: TypeKind.Enum } when !type.GetAttributes().Any(it => it.AttributeClass?.Name == "FlagsAttribute") => "enum",
        INamedTypeSymbol { DelegateInvokeMethod.Parameters: var all } when all.All(it => it.RefKind == RefKind.None) => "delegate",
        { TypeKind: TypeKind.Struct, IsRefLikeType: false } => "struct",
        { TypeKind: not TypeKind.Class } or null => "other",
        _ when TypeFacts.Derives(type, "UnityEngine.Component") => "component",
        _ when TypeFacts.Derives(type, "UnityEngine.Object") => "asset",
        _ => "class",
    };

    /// <summary>C#'s keyword, or the name alone. Of the two Randoms, Unity's has that.</summary>
    static string NameOf(ITypeSymbol type) => type switch
    {
        { SpecialType: >= SpecialType.System_Object and <= SpecialType.System_String } =>
            type.WithNullableAnnotation(NullableAnnotation.None).ToDisplayString(),
        { Name: "Random", ContainingNamespace.Name: "System" } => "System.Random",
        { Name: "Enumerator", ContainingType: { } outer } => outer.Name + ".Enumerator",
        { Name: "" } => type.ToDisplayString(),
        _ => type.Name,
    };
}
