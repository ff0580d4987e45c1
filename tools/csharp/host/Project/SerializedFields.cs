// Describes the fields that Unity saves for a script, so that tracecmp can read their values from a
// prefab or a scene. docs/internals/host.md has the form.
using System.Diagnostics.CodeAnalysis;

namespace Host;

internal static class SerializedFields
{
    /// <summary>Unity saves nothing that is nested more deeply.</summary>
    const int MostLevels = 10;

    const string Data = "UnityEngine.ScriptableObject";

    public static void Send(CSharpCompilation compilation)
    {
        SyntaxTree file = compilation.SyntaxTrees[0];
        INamedTypeSymbol? script = ProjectSources.Subclass != "" ? compilation.GetTypeByMetadataName(ProjectSources.Subclass)
            : OuterType.AllIn(file).OrderByDescending(type => type.Name == Path.GetFileNameWithoutExtension(file.FilePath))
                .Select(type => compilation.GetTypeByMetadataName(type.FullName))
                .FirstOrDefault(IsReference);
        List<Node> Describe(string kind) =>
        [
            .. from tree in compilation.SyntaxTrees
               from declared in OuterType.AllIn(tree)
               where declared.CanBeMade && declared.Name == Path.GetFileNameWithoutExtension(tree.FilePath)
               let type = compilation.GetTypeByMetadataName(declared.FullName)
               where TypeFacts.Derives(type, kind) && !SymbolEqualityComparer.Default.Equals(type, script)
               select new Node { ["class"] = type.Name, ["file"] = tree.FilePath, ["fields"] = FieldsOf(type, [type]) },
        ];
        new Node
        {
            ["fields"] = IsReference(script) ? FieldsOf(script, [script]) : [],
            ["subclass_file"] = ProjectSources.Subclass != "" ? script?.Locations[0].SourceTree!.FilePath : null,
            ["others"] = Describe("UnityEngine.MonoBehaviour"),
            ["data_classes"] = Describe(Data),
            ["relatives_seen"] = RelativesSeen.In(compilation),
        }.Send();
    }

    /// <summary>`outer` has the types on the way here, so that a cycle of them ends.</summary>
    static List<Node> FieldsOf(ITypeSymbol type, List<ITypeSymbol> outer) =>
    [
        .. from field in Lineage(type).SelectMany(ancestor => ancestor.GetMembers()).OfType<IFieldSymbol>()
           where field is { IsStatic: false, IsReadOnly: false } && ImpliedBehaviour.Attribute(field, "NonSerializedAttribute") == null
           where field.DeclaredAccessibility == Accessibility.Public || ImpliedBehaviour.Attribute(field, "SerializeField") != null
           let shape = ShapeOf(field.Type, outer)
           where shape != null
           select new Node { ["name"] = (field.AssociatedSymbol ?? field).Name, ["keys"] = KeysOf(field), ["shape"] = shape },
    ];

    /// <summary>An asset that was not saved since the field was renamed has it under its old name.</summary>
    static List<string> KeysOf(IFieldSymbol field) =>
    [
        field.Name,
        .. field.GetAttributes().Where(one => one.AttributeClass?.Name == "FormerlySerializedAsAttribute")
            .SelectMany(one => one.ConstructorArguments).Select(argument => argument.Value).OfType<string>(),
    ];

    static Node? ShapeOf(ITypeSymbol type, List<ITypeSymbol> outer)
    {
        ITypeSymbol? element = type is IArrayTypeSymbol { IsSZArray: true } array ? array.ElementType
            : type is INamedTypeSymbol { MetadataName: "List`1" } list ? list.TypeArguments[0]
            : null;
        if (element != null) return ShapeOf(element, outer) is { } item ? new Node { ["type"] = "list", ["item"] = item } : null;
        if (IsReference(type)) return new Node { ["type"] = "reference", ["is_data"] = TypeFacts.Derives(type, Data) ? true : null };
        if (type is INamedTypeSymbol { EnumUnderlyingType: { } underlying })
        {
            var members = new Node();
            foreach (IFieldSymbol member in type.GetMembers().OfType<IFieldSymbol>().Reverse())
            {
                members[string.Format(CultureInfo.InvariantCulture, "{0}", member.ConstantValue)] = member.Name;
            }
            return new Node { ["type"] = underlying.Name, ["enum"] = members };
        }
        if (!IsUsers(type)) return new Node { ["type"] = type.Name };
        if (type is not INamedTypeSymbol { IsSerializable: true, IsAbstract: false } || outer.Count > MostLevels) return null;
        return outer.Contains(type, SymbolEqualityComparer.Default)
            ? new Node { ["type"] = "outer", ["name"] = type.ToDisplayString() }
            : new Node { ["type"] = "class", ["name"] = type.ToDisplayString(), ["fields"] = FieldsOf(type, [.. outer, type]) };
    }

    static bool IsUsers(ITypeSymbol type) => type.Locations.Any(location => location.IsInSource);

    static bool IsReference([NotNullWhen(true)] ITypeSymbol? type) => TypeFacts.Derives(type, "UnityEngine.Object");

    /// <summary>The type and those of its base classes that the user wrote.</summary>
    static IEnumerable<ITypeSymbol> Lineage(ITypeSymbol? type) =>
        type != null && IsUsers(type) ? Lineage(type.BaseType).Append(type) : [];
}
