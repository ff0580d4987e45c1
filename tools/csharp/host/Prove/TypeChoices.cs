// Which types can stand for a type parameter, an interface or an abstract class. Only the runtime
// knows all the rules of constraints, so a choice is tested by trying it.
using System.IO;
using System.Reflection;

namespace Host;

internal static class TypeChoices
{
    const int MostCombinations = 200;

    static readonly Type[] Plain = [typeof(int), typeof(string), typeof(double), typeof(DayOfWeek), typeof(object)];

    static readonly Type[] Library =
    [
        typeof(List<>), typeof(HashSet<>), typeof(Dictionary<,>), typeof(StringReader), typeof(StringWriter), typeof(MemoryStream),
    ];

    /// <summary>Lists of arguments to try, the plainest first. Some may break a constraint that joins two parameters.</summary>
    public static IEnumerable<Type[]> For(Type[] parameters, Assembly users) => parameters
        .Aggregate((IEnumerable<Type[]>)[[]], (lists, parameter) =>
            lists.SelectMany(_ => CandidatesFor(parameter, users), (list, next) => (Type[])[.. list, next]))
        .Take(MostCombinations);

    /// <summary>The types that can be made and are one of these: itself, or else the user's before the library's.</summary>
    public static Type[] Implementing(Type wanted, Assembly users) => !wanted.IsAbstract ? [wanted] :
    [
        .. Concrete(users).Where(type => Resembles(type, wanted))
            .Select(type => For(type.GetGenericArguments(), users).Prepend(wanted.GenericTypeArguments)
                .Select(arguments => Closed(type, arguments)).FirstOrDefault(wanted.IsAssignableFrom))
            .OfType<Type>(),
    ];

    /// <summary>It takes as many of the arguments as it has parameters. Null if they do not fit.</summary>
    public static Type? Closed(Type type, Type[] arguments) => !type.IsGenericTypeDefinition ? type
        : OrNull(() => type.MakeGenericType([.. arguments.Take(type.GetGenericArguments().Length)]));

    /// <summary>The arguments of its class come first. Null if they do not fit.</summary>
    public static MethodInfo? Closed(MethodInfo open, Type[] arguments)
    {
        MethodInfo? method = Closed(open.DeclaringType!, arguments)?.GetMethods(ScriptAssembly.Declared)
            .First(one => one.MetadataToken == open.MetadataToken);
        return method is not { IsGenericMethod: true } ? method
            : OrNull(() => method.MakeGenericMethod([.. arguments.Skip(open.DeclaringType!.GetGenericArguments().Length)]));
    }

    static IEnumerable<Type> CandidatesFor(Type parameter, Assembly users)
    {
        bool Demands(GenericParameterAttributes flag) => parameter.GenericParameterAttributes.HasFlag(flag);
        Type[] bounds = Array.FindAll(parameter.GetGenericParameterConstraints(), bound => !bound.IsGenericParameter);
        return from type in Plain.Concat(Concrete(users)).Concat(bounds.Select(Definition))
               where bounds.All(bound => Resembles(type, bound))
               where !Demands(type.IsValueType ? GenericParameterAttributes.ReferenceTypeConstraint
                   : GenericParameterAttributes.NotNullableValueTypeConstraint)
               where !Demands(GenericParameterAttributes.DefaultConstructorConstraint)
                   || type.IsValueType || type.GetConstructor([]) != null
               let closed = Closed(type, Array.ConvertAll(type.GetGenericArguments(), _ => typeof(int)))
               where closed != null
               select closed;
    }

    static IEnumerable<Type> Concrete(Assembly users) =>
        users.GetTypes().Where(type => !type.IsAbstract && !type.IsByRefLike && !Fingerprint.IsGenerated(type)).Concat(Library);

    /// <summary>Whether it derives from the other or implements it, whatever the type arguments of the two are.</summary>
    static bool Resembles(Type? type, Type other) => type != null
        && (type.GetInterfaces().Append(type).Any(one => Definition(one) == Definition(other)) || Resembles(type.BaseType, other));

    static Type Definition(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition() : type;

    static T? OrNull<T>(Func<T> close) where T : class
    {
        try
        {
            return close();
        }
        catch (ArgumentException)
        {
            return null;
        }
    }
}
