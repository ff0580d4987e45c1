// `Rang += Answer` names the method Answer, and does not call it. This tells such a mention from
// one that passes a method on to be called, as in `items.ForEach(Answer)`.
using UnityEngine.Events;

namespace Host;

internal static class Subscriptions
{
    /// <summary>
    /// If the instruction begins a delegate that is kept for later, the kind of event that calls it.
    /// </summary>
    public static Type? EventAt(MethodBase method, Instruction start)
    {
        if (start.Code != OpCodes.Ldftn && start.Code != OpCodes.Ldvirtftn) return null;

        // The delegate's constructor comes next. The compiler may then cache it in a field of its own.
        List<MemberInfo> following =
        [
            .. Instructions.Of(method).Where(later => later.Offset > start.Offset)
                .Select(later => Instructions.Member(method, later)).OfType<MemberInfo>()
                .Where(member => !member.Name.StartsWith("<>", StringComparison.Ordinal)).Take(2),
        ];
        return following is [var constructor, var user] && Keeps(user) ? KindOf(constructor.DeclaringType!) : null;
    }

    /// <summary>The kind of event that a call of this method raises, if it raises one.</summary>
    public static Type? EventRaisedBy(MethodBase callee) =>
        callee is { Name: "Invoke", DeclaringType: { } owner }
        && (owner.IsSubclassOf(typeof(Delegate)) || owner.IsSubclassOf(typeof(UnityEventBase)))
            ? KindOf(owner)
            : null;

    /// <summary>Unity's events and the delegates that listen to them are all one kind.</summary>
    static Type KindOf(Type type) => type.Namespace == typeof(UnityEvent).Namespace ? typeof(UnityEventBase) : type;

    static bool Keeps(MemberInfo user) => user is FieldInfo
        || user.Name is "Combine" or "Remove" or "AddListener" or "RemoveListener" or "Subscribe"
        || user is MethodBase { IsSpecialName: true, IsConstructor: false };
}
