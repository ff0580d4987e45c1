// The terms that name a member: a field, a property, a call, a `new` and a delegate.
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Host;

internal sealed partial class TermTree
{
    static readonly string[] CallsByName = ["StartCoroutine", "Invoke", "InvokeRepeating"];

    /// <summary>Its operands are its object, unless it is static, and then an argument for each parameter.</summary>
    Node Member(ISymbol member, IOperation? instance, IEnumerable<IArgumentOperation>? arguments = null)
    {
        List<IArgumentOperation> written = [.. arguments ?? []];
        List<IArgumentOperation> ordered = [.. written.OrderBy(argument => argument.Parameter!.Ordinal)];
        if (!written.Where(Acts).SequenceEqual(ordered.Where(Acts)) && written.Any(MayChangeSomething))
        {
            return Unsupported(written[0].Syntax, "named arguments that have effects, and are not in the order of the parameters");
        }
        List<Node> operands = instance == null ? [] : [Of(instance)];
        operands.AddRange(ordered.Select(argument =>
            With(Of(argument.Value), "implied", argument.ArgumentKind != ArgumentKind.Explicit)));
        return new Node { ["kind"] = "member", ["member"] = tables.MemberId(member), ["operands"] = operands };

        static bool Acts(IArgumentOperation argument) => !argument.Value.ConstantValue.HasValue;
        static bool MayChangeSomething(IArgumentOperation argument) => argument.Descendants()
            .Any(part => part is IInvocationOperation or IAssignmentOperation or IIncrementOrDecrementOperation);
    }

    Node Call(IInvocationOperation call)
    {
        IMethodSymbol method = call.TargetMethod;
        IOperation[] arguments = [.. call.Arguments.OrderBy(it => it.Parameter!.Ordinal).Select(it => it.Value)];
        if (method.MethodKind == MethodKind.DelegateInvoke) return Term("invocation", [call.Instance!, .. arguments]);
        if (method.MethodKind == MethodKind.LocalFunction)
        {
            return With(Term("local_call", arguments), "id", tree.FunctionId(method.DeclaringSyntaxReferences[0].GetSyntax()));
        }
        return With(Member(method, call.Instance, call.Arguments), "named", MethodNamedBy(call));
    }

    /// <summary>The method that `Invoke("Hide", 2f)` means, if the script's class has just one of that name.</summary>
    int? MethodNamedBy(IInvocationOperation call)
    {
        if (call.TargetMethod.ContainingType.Name != "MonoBehaviour" || !CallsByName.Contains(call.TargetMethod.Name)) return null;
        if (call.Arguments[0].Value.ConstantValue.Value is not string name) return null;
        ITypeSymbol? type = call.Instance?.Type;
        while (type != null && tables.IsUsers(type) && type.GetMembers(name).IsEmpty) type = type.BaseType;
        return type != null && tables.IsUsers(type) && type.GetMembers(name) is [IMethodSymbol only] ? tables.MemberId(only) : null;
    }

    /// <summary>In `new T { a = 1 }`, each assignment or Add has the new object as its "subject".</summary>
    Node Creation(IObjectCreationOperation creation)
    {
        Node made = Member(creation.Constructor!, null, creation.Arguments);
        if (creation.Initializer == null) return made;
        made["type"] = tables.TypeId(creation.Type);
        return With(Term("initialized"), "operands", creation.Initializer.Initializers.Select(Of).Prepend(made).ToList());
    }

    Node Delegate(IDelegateCreationOperation creation) => creation.Target switch
    {
        IAnonymousFunctionOperation lambda => With(Term("lambda"), "id", tree.FunctionId(lambda.Syntax)),
        IMethodReferenceOperation { Method.MethodKind: MethodKind.Ordinary } group =>
            With(Member(group.Method, group.Instance), "kind", "method_group"),
        IMethodReferenceOperation => Unsupported(creation.Syntax, "a local function as a delegate"),
        var other => Of(other),
    };
}
