// 3D physics. Nothing falls or collides: forces and velocities are logged and move nothing, and
// queries hit nothing. Only placing a body directly moves its transform.
using StandIn;

namespace UnityEngine;

public enum ForceMode { Force, Impulse, VelocityChange, Acceleration = 5 }

[System.Flags]
public enum RigidbodyConstraints
{
    None = 0, FreezePositionX = 2, FreezePositionY = 4, FreezePositionZ = 8, FreezePosition = 14,
    FreezeRotationX = 16, FreezeRotationY = 32, FreezeRotationZ = 64, FreezeRotation = 112,
    FreezeAll = 126,
}

public record struct LayerMask(int value)
{
    public static implicit operator int(LayerMask mask) => mask.value;
    public static implicit operator LayerMask(int value) => new(value);

    public static int NameToLayer(string layerName) => Journal.Assume("LayerMask.NameToLayer", 0);
    public static string LayerToName(int layer) =>
        Garbage.Noted("LayerMask.LayerToName", Journal.Assume("LayerMask.LayerToName", "Default"));
    public static int GetMask(params string[] layerNames) => Journal.Assume("LayerMask.GetMask", 0);
}

public sealed class Rigidbody : Component
{
    public Vector3 position { get => transform.position; set => transform.position = value; }
    public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
    public Vector3 velocity { get => Physics.Unmoved(Alive(field)); set => field = Logged(value); }
    public Vector3 linearVelocity { get => velocity; set => velocity = value; }

    public Vector3 angularVelocity
    {
        get => Physics.Unmoved(Alive(field));
        set => field = Logged(value);
    }

    public float mass { get => Alive(field); set => field = Logged(value); } = 1f;
    public float drag { get => Alive(field); set => field = Logged(value); }
    public float angularDrag { get => Alive(field); set => field = Logged(value); } = 0.05f;
    public float linearDamping { get => drag; set => drag = value; }
    public float angularDamping { get => angularDrag; set => angularDrag = value; }
    public bool isKinematic { get => Alive(field); set => field = Logged(value); }
    public bool useGravity { get => Alive(field); set => field = Logged(value); } = true;
    public bool freezeRotation { get => Alive(field); set => field = Logged(value); }
    public bool detectCollisions { get => Alive(field); set => field = Logged(value); } = true;
    public RigidbodyConstraints constraints { get => Alive(field); set => field = Logged(value); }

    public void MovePosition(Vector3 position) => this.position = position;
    public void MoveRotation(Quaternion rot) => rotation = rot;
    public void AddForce(Vector3 force) => AddForce(force, mode: default);
    public void AddForce(Vector3 force, ForceMode mode) => LogCall($"{force}, {mode}");
    public void AddTorque(Vector3 torque) => AddTorque(torque, mode: default);
    public void AddTorque(Vector3 torque, ForceMode mode) => LogCall($"{torque}, {mode}");

    public void Sleep() => LogCall();
    public void WakeUp() => LogCall();

    public void AddForceAtPosition(Vector3 force, Vector3 position) =>
        AddForceAtPosition(force, position, mode: default);
    public void AddForceAtPosition(Vector3 force, Vector3 position, ForceMode mode) =>
        LogCall($"{force}, {position}, {mode}");

    public void AddForce(float x, float y, float z) => AddForce(x, y, z, mode: default);
    public void AddForce(float x, float y, float z, ForceMode mode) =>
        AddForce(new Vector3(x, y, z), mode);

    public void AddRelativeForce(Vector3 force) => AddRelativeForce(force, mode: default);
    public void AddRelativeForce(Vector3 force, ForceMode mode) =>
        LogCall($"{force}, {mode}");

    public void AddExplosionForce(float force, Vector3 position, float radius) =>
        AddExplosionForce(force, position, radius, upwardsModifier: 0f, mode: default);
    public void AddExplosionForce(float force, Vector3 position, float radius, float upwardsModifier) =>
        AddExplosionForce(force, position, radius, upwardsModifier, mode: default);
    public void AddExplosionForce(float force, Vector3 position, float radius,
        float upwardsModifier, ForceMode mode) =>
        LogCall($"{force}, {position}, {radius}, {upwardsModifier}, {mode}");
}

public class Collider : Component
{
    public bool enabled { get => Alive(field); set => field = Logged(value); } = true;
    public bool isTrigger { get => Alive(field); set => field = Logged(value); }
    public Rigidbody attachedRigidbody => GetComponent<Rigidbody>();
    public Bounds bounds => Assumed(new Bounds(transform.position, transform.lossyScale));
}

public sealed class BoxCollider : Collider
{
    public Vector3 center { get => Alive(field); set => field = Logged(value); }
    public Vector3 size { get => Alive(field); set => field = Logged(value); } = Vector3.one;
}

public sealed class SphereCollider : Collider
{
    public float radius { get => Alive(field); set => field = Logged(value); } = 0.5f;
}

public sealed class CapsuleCollider : Collider
{
    public float radius { get => Alive(field); set => field = Logged(value); } = 0.5f;
    public float height { get => Alive(field); set => field = Logged(value); } = 2f;
}

public sealed class MeshCollider : Collider;

public sealed class CharacterController : Collider
{
    public float height { get => Alive(field); set => field = Logged(value); } = 2f;
    public Vector3 center { get => Alive(field); set => field = Logged(value); }
    public bool isGrounded => Assumed(true);
    public Vector3 velocity => Assumed(Vector3.zero);

    /// <summary>Nothing is in the way, so it moves by the whole amount.</summary>
    public void Move(Vector3 motion) => transform.position += motion;
}

/// <summary>Nothing collides, so one is made only for --call.</summary>
public class Collision
{
    ContactPoint[] points = [default];

    public Collider collider { get; internal set; } = null!;
    public Vector3 relativeVelocity { get; set; }
    public Vector3 impulse { get; set; }
    public ContactPoint[] contacts { get => Garbage.Noted("Collision.contacts", points); set => points = value; }
    public int contactCount => points.Length;
    public GameObject gameObject => collider.gameObject;
    public Transform transform => collider.transform;
    public Rigidbody rigidbody => collider.attachedRigidbody;

    public ContactPoint GetContact(int index) => points[index];
}

public record struct ContactPoint(Vector3 point, Vector3 normal);

public record struct RaycastHit(Collider? collider, Vector3 point, Vector3 normal, float distance)
{
    public readonly Transform? transform => collider?.transform;
    public readonly Rigidbody? rigidbody => collider?.attachedRigidbody;
}

public static partial class Physics
{
    const float Far = Mathf.Infinity;

    public static Vector3 gravity => new(0f, -9.81f, 0f);

    public static bool Raycast(Vector3 origin, Vector3 direction) => Raycast(origin, direction, Far, layerMask: -1);
    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance) =>
        Raycast(origin, direction, maxDistance, layerMask: -1);

    public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance, int layerMask)
    {
        Journal.Log($"Physics.Raycast({origin}, {direction}, {maxDistance})");
        return Journal.Assume("Physics.Raycast", false);
    }

    public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo,
        float maxDistance = Far, int layerMask = -1)
    {
        hitInfo = default;
        return Raycast(origin, direction, maxDistance);
    }

    public static bool Raycast(
        Ray ray, out RaycastHit hitInfo, float maxDistance = Far, int layerMask = -1) =>
        Raycast(ray.origin, ray.direction, out hitInfo, maxDistance);

    public static bool CheckSphere(Vector3 position, float radius) => CheckSphere(position, radius, layerMask: -1);
    public static bool CheckSphere(Vector3 position, float radius, int layerMask) => InSphere(position, radius).Length > 0;

    public static Collider[] OverlapSphere(Vector3 position, float radius) =>
        OverlapSphere(position, radius, layerMask: -1);

    public static Collider[] OverlapSphere(Vector3 position, float radius, int layerMask) =>
        Garbage.Noted("Physics.OverlapSphere", InSphere(position, radius));

    static Collider[] InSphere(Vector3 position, float radius) =>
        Nothing<Collider[]>($"{position}, {radius}", [], query: nameof(OverlapSphere));

    public static void IgnoreCollision(Collider a, Collider b) => IgnoreCollision(a, b, ignore: true);
    public static void IgnoreCollision(Collider a, Collider b, bool ignore) =>
        Journal.Log($"Physics.IgnoreCollision({a}, {b}, {ignore})");

    public static void IgnoreLayerCollision(int layer1, int layer2) =>
        IgnoreLayerCollision(layer1, layer2, ignore: true);
    public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore) =>
        Journal.Log($"Physics.IgnoreLayerCollision({layer1}, {layer2}, {ignore})");

    internal static T Unmoved<T>(T velocity)
    {
        Journal.Notice($"physics is not simulated: a velocity is the one that was last set");
        return velocity;
    }
}
