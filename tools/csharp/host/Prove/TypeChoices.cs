// Which types can stand for a type parameter, an interface or an abstract class. Only the runtime
// knows all the rules of constraints, so a choice is tested by trying it.
using Choice = System.Collections.Generic.Dictionary<System.Type, System.Type>;

namespace Host;

internal static class TypeChoices
{
    const int MostCombinations = 200;

    static readonly Type[] Plain = [typeof(int), typeof(string), typeof(double), typeof(DayOfWeek), typeof(object)];

    static readonly Type[] Library =
    [
        typeof(List<>), typeof(HashSet<>), typeof(Dictionary<,>), typeof(StringReader), typeof(StringWriter), typeof(MemoryStream),
    ];

    static readonly Dictionary<(Type, Assembly), Type[]> implementations = [];

    /// <summary>
    /// Lists of arguments to try, the plainest first. A parameter whose constraints name others is chosen
    /// after those, as a rule. Where that fails, some lists break a constraint.
    /// </summary>
    public static IEnumerable<Type[]> For(Type[] parameters, Assembly users) => parameters
        .OrderBy(parameter => parameter.GetGenericParameterConstraints().Sum(bound => 1 + bound.GenericTypeArguments.Length))
        .Aggregate((IEnumerable<Choice>)[[]], (choices, parameter) => choices
            .SelectMany(choice => CandidatesFor(parameter, choice, users), (choice, next) => new Choice(choice) { [parameter] = next })
            .Take(MostCombinations))
        .Select(choice => Array.ConvertAll(parameters, parameter => choice[parameter]));

    /// <summary>The types that can be made and are one of these: itself, or else the user's, the library's, and a stub.</summary>
    public static Type[] Implementing(Type wanted, Assembly users) => !wanted.IsAbstract ? [wanted]
        : implementations.GetValueOrDefault((wanted, users)) ?? (implementations[(wanted, users)] =
        [
            .. Concrete(users).Where(type => Resembles(type, wanted))
                .Select(type => For(type.GetGenericArguments(), users).Prepend(wanted.GenericTypeArguments)
                    .Select(arguments => Closed(type, arguments)).FirstOrDefault(wanted.IsAssignableFrom))
                .OfType<Type>(),
            .. Stubs.For([wanted], users),
        ]);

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

    static IEnumerable<Type> CandidatesFor(Type parameter, Choice choice, Assembly users)
    {
        bool Demands(GenericParameterAttributes flag) => parameter.GenericParameterAttributes.HasFlag(flag);
        Type[] bounds = parameter.GetGenericParameterConstraints();
        Type[] known = [.. bounds.Select(bound => Substituted(bound, choice)).OfType<Type>()];
        Type[] arguments = [.. known.SelectMany(bound => bound.GenericTypeArguments)];
        return from type in Plain.Concat(Concrete(users)).Concat(known).Concat(Stubs.For(known, users))
               where bounds.All(bound => bound.IsGenericParameter || Resembles(type, bound))
               where !Demands(type.IsValueType ? GenericParameterAttributes.ReferenceTypeConstraint
                   : GenericParameterAttributes.NotNullableValueTypeConstraint)
               where !Demands(GenericParameterAttributes.DefaultConstructorConstraint)
                   || type.IsValueType || type.GetConstructor([]) != null
               let closed = Closed(type, [.. arguments, .. type.GetGenericArguments().Select(_ => typeof(int))])
               where closed != null && known.All(bound => bound.IsAssignableFrom(closed))
               select closed;
    }

    /// <summary>Null if it names a parameter that is not chosen yet.</summary>
    static Type? Substituted(Type type, Choice choice) => !type.ContainsGenericParameters ? type
        : !type.IsGenericType ? choice.GetValueOrDefault(type)
        : Closed(Definition(type), [.. type.GetGenericArguments().Select(argument => Substituted(argument, choice)).OfType<Type>()]);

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
