// 2D physics, on the same terms as 3D: logged, and not simulated.
using StandIn;

namespace UnityEngine;

public enum ForceMode2D { Force, Impulse }

public enum RigidbodyType2D { Dynamic, Kinematic, Static }

[System.Flags]
public enum RigidbodyConstraints2D
{
    None, FreezePositionX, FreezePositionY, FreezePosition, FreezeRotation, FreezeAll = 7,
}

public sealed class Rigidbody2D : Component
{
    public Vector2 position
    {
        get => transform.position;
        set => transform.position = new Vector3(value.x, value.y, transform.position.z);
    }

    public float rotation
    {
        get => transform.eulerAngles.z;
        set => transform.eulerAngles = new Vector3(0f, 0f, value);
    }

    public Vector2 velocity { get => Physics.Unmoved(Alive(field)); set => field = Logged(value); }
    public Vector2 linearVelocity { get => velocity; set => velocity = value; }

    public float angularVelocity
    {
        get => Physics.Unmoved(Alive(field));
        set => field = Logged(value);
    }

    public float gravityScale { get => Alive(field); set => field = Logged(value); } = 1f;
    public float mass { get => Alive(field); set => field = Logged(value); } = 1f;
    public float drag { get => Alive(field); set => field = Logged(value); }
    public float angularDrag { get => Alive(field); set => field = Logged(value); } = 0.05f;
    public float linearDamping { get => drag; set => drag = value; }
    public float angularDamping { get => angularDrag; set => angularDrag = value; }
    public bool isKinematic { get => Alive(field); set => field = Logged(value); }
    public bool simulated { get => Alive(field); set => field = Logged(value); } = true;
    public bool freezeRotation { get => Alive(field); set => field = Logged(value); }
    public RigidbodyType2D bodyType { get => Alive(field); set => field = Logged(value); }
    public RigidbodyConstraints2D constraints { get => Alive(field); set => field = Logged(value); }

    public void MovePosition(Vector2 position) => this.position = position;
    public void MoveRotation(float angle) => rotation = angle;
    public void SetRotation(float angle) => rotation = angle;
    public void Sleep() => LogCall();
    public void WakeUp() => LogCall();
    public bool IsTouchingLayers() => Assumed(false);
    public bool IsTouchingLayers(int layerMask) => Assumed(false);
    public Vector2 ClosestPoint(Vector2 position) => Assumed(this.position);
    public void AddRelativeForce(Vector2 force) => AddRelativeForce(force, mode: default);
    public void AddRelativeForce(Vector2 force, ForceMode2D mode) => LogCall($"{force}, {mode}");
    public void AddForce(Vector2 force) => AddForce(force, mode: default);
    public void AddForce(Vector2 force, ForceMode2D mode) => LogCall($"{force}, {mode}");
    public void AddTorque(float torque) => AddTorque(torque, mode: default);
    public void AddTorque(float torque, ForceMode2D mode) => LogCall($"{torque}, {mode}");
}

public class Collider2D : Behaviour
{
    public bool isTrigger { get => Alive(field); set => field = Logged(value); }
    public Vector2 offset { get => Alive(field); set => field = Logged(value); }
    public Rigidbody2D attachedRigidbody => GetComponent<Rigidbody2D>();
    public Bounds bounds => Assumed(new Bounds(transform.position, transform.lossyScale));
    public PhysicsMaterial2D? sharedMaterial { get => Alive(field); set => field = Logged(value); }

    public bool IsTouching(Collider2D collider) => Assumed(false);
    public bool IsTouchingLayers() => Assumed(false);
    public bool IsTouchingLayers(int layerMask) => Assumed(false);
    public bool OverlapPoint(Vector2 point) => Assumed(false);
}

public sealed class BoxCollider2D : Collider2D
{
    public Vector2 size { get => Alive(field); set => field = Logged(value); } = Vector2.one;
}

public sealed class CircleCollider2D : Collider2D
{
    public float radius { get => Alive(field); set => field = Logged(value); } = 0.5f;
}

public sealed class PhysicsMaterial2D : Object
{
    public float friction { get; set => field = Logged(value); } = 0.4f;
    public float bounciness { get; set => field = Logged(value); }
}

public sealed class CapsuleCollider2D : Collider2D
{
    public Vector2 size { get => Alive(field); set => field = Logged(value); } = new(0.5f, 1f);
}

public sealed class PolygonCollider2D : Collider2D;

public sealed class EdgeCollider2D : Collider2D;

/// <summary>Nothing collides, so one is made only for --call.</summary>
public class Collision2D
{
    ContactPoint2D[] points = [default];

    public Collider2D collider { get; internal set; } = null!;
    public Vector2 relativeVelocity { get; set; }
    public ContactPoint2D[] contacts { get => Garbage.Noted("Collision2D.contacts", points); set => points = value; }
    public int contactCount => points.Length;
    public GameObject gameObject => collider.gameObject;
    public Transform transform => collider.transform;
    public Rigidbody2D rigidbody => collider.attachedRigidbody;

    public ContactPoint2D GetContact(int index) => points[index];
}

public record struct ContactPoint2D(Vector2 point, Vector2 normal);

public record struct RaycastHit2D(
    Collider2D? collider, Vector2 point, Vector2 normal, float distance)
{
    public readonly Transform? transform => collider?.transform;
    public readonly Rigidbody2D? rigidbody => collider?.attachedRigidbody;

    public static implicit operator bool(RaycastHit2D hit) => hit.collider;
}

public static partial class Physics2D
{
    public static Vector2 gravity => new(0f, -9.81f);

    public static RaycastHit2D Raycast(Vector2 origin, Vector2 direction) =>
        Raycast(origin, direction, Mathf.Infinity, layerMask: -1);
    public static RaycastHit2D Raycast(Vector2 origin, Vector2 direction, float distance) =>
        Raycast(origin, direction, distance, layerMask: -1);

    public static RaycastHit2D Raycast(Vector2 origin, Vector2 direction, float distance, int layerMask)
    {
        Journal.Log($"Physics2D.Raycast({origin}, {direction}, {distance})");
        Journal.Notice($"Physics2D.Raycast is not simulated, and hits nothing");
        return default;
    }

    public static Collider2D? OverlapCircle(Vector2 point, float radius) => OverlapCircle(point, radius, layerMask: -1);
    public static Collider2D? OverlapCircle(Vector2 point, float radius, int layerMask) =>
        InCircle(point, radius) is [var first, ..] ? first : null;

    public static Collider2D[] OverlapCircleAll(Vector2 point, float radius) =>
        OverlapCircleAll(point, radius, layerMask: -1);

    public static Collider2D[] OverlapCircleAll(Vector2 point, float radius, int layerMask) =>
        Garbage.Noted("Physics2D.OverlapCircleAll", InCircle(point, radius));

    static Collider2D[] InCircle(Vector2 point, float radius) =>
        Nothing<Collider2D[]>($"{point}, {radius}", [], nameof(OverlapCircle));

    public static void IgnoreCollision(Collider2D a, Collider2D b) => IgnoreCollision(a, b, ignore: true);
    public static void IgnoreCollision(Collider2D a, Collider2D b, bool ignore) =>
        Journal.Log($"Physics2D.IgnoreCollision({a}, {b}, {ignore})");

    public static void IgnoreLayerCollision(int layer1, int layer2) =>
        IgnoreLayerCollision(layer1, layer2, ignore: true);
    public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore) =>
        Journal.Log($"Physics2D.IgnoreLayerCollision({layer1}, {layer2}, {ignore})");
}
