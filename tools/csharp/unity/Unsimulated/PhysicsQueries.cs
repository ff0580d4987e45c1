// Questions to the physics engine about shapes. Each is logged, and finds nothing. One that
// gives an array allocates it in Unity whenever it finds something, so it counts as allocating.
namespace UnityEngine;

public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

public static partial class Physics
{
    public const int DefaultRaycastLayers = ~4;
    public const int AllLayers = -1;

    public static bool Raycast(Ray ray) => Raycast(ray, Far, layerMask: -1);
    public static bool Raycast(Ray ray, float maxDistance) => Raycast(ray, maxDistance, layerMask: -1);
    public static bool Raycast(Ray ray, float maxDistance, int layerMask) =>
        Raycast(ray.origin, ray.direction, maxDistance);

    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance, int layerMask,
        QueryTriggerInteraction queryTriggerInteraction) => Raycast(origin, direction, maxDistance);

    public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance,
        int layerMask, QueryTriggerInteraction queryTriggerInteraction) => Raycast(origin, direction, out hitInfo, maxDistance);

    public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance, int layerMask,
        QueryTriggerInteraction queryTriggerInteraction) => Raycast(ray, out hitInfo, maxDistance);

    public static RaycastHit[] RaycastAll(Vector3 origin, Vector3 direction) =>
        RaycastAll(origin, direction, Far, layerMask: -1);
    public static RaycastHit[] RaycastAll(Vector3 origin, Vector3 direction, float maxDistance) =>
        RaycastAll(origin, direction, maxDistance, layerMask: -1);
    public static RaycastHit[] RaycastAll(Vector3 origin, Vector3 direction, float maxDistance, int layerMask) =>
        Garbage.Noted("Physics.RaycastAll", Nothing<RaycastHit[]>($"{origin}, {direction}, {maxDistance}", []));

    public static RaycastHit[] RaycastAll(Ray ray) => RaycastAll(ray, Far, layerMask: -1);
    public static RaycastHit[] RaycastAll(Ray ray, float maxDistance) => RaycastAll(ray, maxDistance, layerMask: -1);
    public static RaycastHit[] RaycastAll(Ray ray, float maxDistance, int layerMask) =>
        RaycastAll(ray.origin, ray.direction, maxDistance);

    public static bool Linecast(Vector3 start, Vector3 end) => Linecast(start, end, layerMask: -1);
    public static bool Linecast(Vector3 start, Vector3 end, int layerMask) => Nothing($"{start}, {end}", false);

    public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo, int layerMask = -1)
    {
        hitInfo = default;
        return Linecast(start, end);
    }

    public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, out RaycastHit hitInfo,
        float maxDistance = Far, int layerMask = -1, QueryTriggerInteraction queryTriggerInteraction = default)
    {
        hitInfo = default;
        return Nothing($"{origin}, {radius}, {direction}, {maxDistance}", false);
    }

    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents) =>
        OverlapBox(center, halfExtents, orientation: default, layerMask: -1);
    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents, Quaternion orientation) =>
        OverlapBox(center, halfExtents, orientation, layerMask: -1);
    public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents, Quaternion orientation, int layerMask) =>
        Garbage.Noted("Physics.OverlapBox", Nothing<Collider[]>($"{center}, {halfExtents}", []));

    public static bool CheckBox(Vector3 center, Vector3 halfExtents) =>
        CheckBox(center, halfExtents, orientation: default, layerMask: -1);
    public static bool CheckBox(Vector3 center, Vector3 halfExtents, Quaternion orientation) =>
        CheckBox(center, halfExtents, orientation, layerMask: -1);
    public static bool CheckBox(Vector3 center, Vector3 halfExtents, Quaternion orientation, int layerMask) =>
        Nothing($"{center}, {halfExtents}", false);

    public static int OverlapSphereNonAlloc(Vector3 position, float radius, Collider[] results) =>
        OverlapSphereNonAlloc(position, radius, results, layerMask: -1);
    public static int OverlapSphereNonAlloc(Vector3 position, float radius, Collider[] results, int layerMask) =>
        Nothing($"{position}, {radius}", 0);

    internal static T Nothing<T>(Line arguments, T answer, string owner = nameof(Physics), [CallerMemberName] string query = "")
    {
        arguments.Surround(owner, query, "(", ")");
        Journal.Log(arguments);
        Journal.Notice($"{owner}.{query} is not simulated, and finds nothing");
        return answer;
    }
}

public static partial class Physics2D
{
    const float Far = Mathf.Infinity;

    public static RaycastHit2D[] RaycastAll(Vector2 origin, Vector2 direction) =>
        RaycastAll(origin, direction, Far, layerMask: -1);
    public static RaycastHit2D[] RaycastAll(Vector2 origin, Vector2 direction, float distance) =>
        RaycastAll(origin, direction, distance, layerMask: -1);
    public static RaycastHit2D[] RaycastAll(Vector2 origin, Vector2 direction, float distance, int layerMask) =>
        Garbage.Noted("Physics2D.RaycastAll", Nothing<RaycastHit2D[]>($"{origin}, {direction}, {distance}", []));

    public static RaycastHit2D Linecast(Vector2 start, Vector2 end) => Linecast(start, end, layerMask: -1);
    public static RaycastHit2D Linecast(Vector2 start, Vector2 end, int layerMask) =>
        Nothing<RaycastHit2D>($"{start}, {end}", default);

    public static RaycastHit2D CircleCast(Vector2 origin, float radius, Vector2 direction) =>
        CircleCast(origin, radius, direction, Far, layerMask: -1);
    public static RaycastHit2D CircleCast(Vector2 origin, float radius, Vector2 direction, float distance) =>
        CircleCast(origin, radius, direction, distance, layerMask: -1);
    public static RaycastHit2D CircleCast(Vector2 origin, float radius, Vector2 direction, float distance, int layerMask) =>
        Nothing<RaycastHit2D>($"{origin}, {radius}, {direction}, {distance}", default);

    public static RaycastHit2D[] CircleCastAll(Vector2 origin, float radius, Vector2 direction) =>
        CircleCastAll(origin, radius, direction, Far, layerMask: -1);
    public static RaycastHit2D[] CircleCastAll(Vector2 origin, float radius, Vector2 direction, float distance) =>
        CircleCastAll(origin, radius, direction, distance, layerMask: -1);
    public static RaycastHit2D[] CircleCastAll(Vector2 origin, float radius, Vector2 direction, float distance, int layerMask) =>
        Garbage.Noted("Physics2D.CircleCastAll", Nothing<RaycastHit2D[]>($"{origin}, {radius}, {direction}, {distance}", []));

    public static RaycastHit2D BoxCast(Vector2 origin, Vector2 size, float angle, Vector2 direction) =>
        BoxCast(origin, size, angle, direction, Far, layerMask: -1);
    public static RaycastHit2D BoxCast(Vector2 origin, Vector2 size, float angle, Vector2 direction, float distance) =>
        BoxCast(origin, size, angle, direction, distance, layerMask: -1);
    public static RaycastHit2D BoxCast(
        Vector2 origin, Vector2 size, float angle, Vector2 direction, float distance, int layerMask) =>
        Nothing<RaycastHit2D>($"{origin}, {size}, {angle}, {direction}, {distance}", default);

    public static Collider2D? OverlapPoint(Vector2 point) => OverlapPoint(point, layerMask: -1);
    public static Collider2D? OverlapPoint(Vector2 point, int layerMask) => Nothing<Collider2D?>($"{point}", null);

    public static Collider2D? OverlapArea(Vector2 pointA, Vector2 pointB) => OverlapArea(pointA, pointB, layerMask: -1);
    public static Collider2D? OverlapArea(Vector2 pointA, Vector2 pointB, int layerMask) =>
        Nothing<Collider2D?>($"{pointA}, {pointB}", null);

    public static Collider2D? OverlapBox(Vector2 point, Vector2 size, float angle) =>
        OverlapBox(point, size, angle, layerMask: -1);
    public static Collider2D? OverlapBox(Vector2 point, Vector2 size, float angle, int layerMask) =>
        Nothing<Collider2D?>($"{point}, {size}, {angle}", null);

    public static Collider2D[] OverlapBoxAll(Vector2 point, Vector2 size, float angle) =>
        OverlapBoxAll(point, size, angle, layerMask: -1);
    public static Collider2D[] OverlapBoxAll(Vector2 point, Vector2 size, float angle, int layerMask) =>
        Garbage.Noted("Physics2D.OverlapBoxAll", Nothing<Collider2D[]>($"{point}, {size}, {angle}", []));

    public static int OverlapCircleNonAlloc(Vector2 point, float radius, Collider2D[] results) =>
        OverlapCircleNonAlloc(point, radius, results, layerMask: -1);
    public static int OverlapCircleNonAlloc(Vector2 point, float radius, Collider2D[] results, int layerMask) =>
        Nothing($"{point}, {radius}", 0);

    static T Nothing<T>(Line arguments, T answer, [CallerMemberName] string query = "") =>
        Physics.Nothing(arguments, answer, nameof(Physics2D), query);
}
