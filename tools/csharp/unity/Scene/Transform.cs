// Where an object is. The local values are stored, and the world values are derived from them one
// level of the hierarchy at a time. With no parent they are the same bits.
using System.Collections.Generic;

namespace UnityEngine;

public enum Space { World, Self }

public partial class Transform : Component
{
    /// <summary>A rotation whose squared length is this close to 1 is kept to the bit.</summary>
    const float NearlyUnit = 1e-4f;

    internal Placement Placement = null!;

    internal Transform? Parent => Placement.Parent;

    internal List<Transform> Children => Placement.Children;

    internal override object Identity => Placement;

    private protected override ref int InstanceId => ref Placement.InstanceId;

    internal override string LogName => gameObject.IsStage ? "transform" : $"{name}.transform";

    public Vector3 localPosition { get => Alive(Placement.Position); set => Moved().Position = value; }
    public Vector3 localScale { get => Alive(Placement.Scale); set => Moved().Scale = value; }

    public Vector3 position
    {
        get => Parent is null ? localPosition : Parent.TransformPoint(localPosition);
        set => localPosition = Parent is null ? value : Parent.InverseTransformPoint(value);
    }

    public Quaternion localRotation
    {
        get => Alive(Placement.Rotation);
        set => Moved().Rotation = Mathf.Abs(Quaternion.Dot(value, value) - 1f) > NearlyUnit ? value.normalized : value;
    }

    public Quaternion rotation
    {
        get => Parent is null ? localRotation : Parent.RotationToWorld(localRotation);
        set => localRotation = Parent is null ? value : Parent.RotationFromWorld(value);
    }

    /// <summary>How far each of its own axes is stretched. That leaves out any skew.</summary>
    public Vector3 lossyScale => Vector3.Scale(InheritedScale, localScale);

    Vector3 InheritedScale
    {
        get
        {
            if (Parent is null) return Vector3.one;
            if (Parent.IsScaledEvenly) return Parent.lossyScale;
            return new(Stretch(Vector3.right), Stretch(Vector3.up), Stretch(Vector3.forward));

            float Stretch(Vector3 axis) => Vector3.Dot(rotation * axis, Parent.TransformVector(localRotation * axis));
        }
    }

    bool IsScaledEvenly =>
        localScale.x == localScale.y && localScale.y == localScale.z && (Parent?.IsScaledEvenly ?? true);

    public Vector3 eulerAngles
    {
        get => rotation.eulerAngles;
        set => rotation = Quaternion.Euler(value);
    }

    public Vector3 localEulerAngles
    {
        get => localRotation.eulerAngles;
        set => localRotation = Quaternion.Euler(value);
    }

    public Vector3 right
    {
        get => rotation * Vector3.right;
        set => rotation = Quaternion.FromToRotation(Vector3.right, value);
    }

    public Vector3 up
    {
        get => rotation * Vector3.up;
        set => rotation = Quaternion.FromToRotation(Vector3.up, value);
    }

    public Vector3 forward
    {
        get => rotation * Vector3.forward;
        set => rotation = Quaternion.LookRotation(value);
    }

    public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
        (this.position, this.rotation) = (position, rotation);

    public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) =>
        (this.localPosition, this.localRotation) = (localPosition, localRotation);

    public void Translate(Vector3 translation) => Translate(translation, Space.Self);
    public void Translate(Vector3 translation, Space relativeTo) =>
        position += relativeTo == Space.Self ? TransformDirection(translation) : translation;

    public void Translate(float x, float y, float z) => Translate(x, y, z, Space.Self);
    public void Translate(float x, float y, float z, Space relativeTo) =>
        Translate(new Vector3(x, y, z), relativeTo);

    public void Translate(Vector3 translation, Transform? relativeTo) =>
        position += relativeTo ? relativeTo.TransformDirection(translation) : translation;

    public void Translate(float x, float y, float z, Transform? relativeTo) =>
        Translate(new Vector3(x, y, z), relativeTo);

    public void Rotate(Vector3 eulers) => Rotate(eulers, Space.Self);
    public void Rotate(Vector3 eulers, Space relativeTo) =>
        Turn(Quaternion.Euler(eulers), relativeTo);

    public void Rotate(float xAngle, float yAngle, float zAngle) => Rotate(xAngle, yAngle, zAngle, Space.Self);
    public void Rotate(float xAngle, float yAngle, float zAngle, Space relativeTo) =>
        Turn(Quaternion.Euler(xAngle, yAngle, zAngle), relativeTo);

    public void Rotate(Vector3 axis, float angle) => Rotate(axis, angle, Space.Self);
    public void Rotate(Vector3 axis, float angle, Space relativeTo) =>
        Turn(Quaternion.AngleAxis(angle, axis), relativeTo);

    public void RotateAround(Vector3 point, Vector3 axis, float angle)
    {
        Quaternion turn = Quaternion.AngleAxis(angle, axis);
        position = point + turn * (position - point);
        Turn(turn, Space.World);
    }

    public void LookAt(Transform target) => LookAt(target.position);

    public void LookAt(Transform target, Vector3 worldUp) => LookAt(target.position, worldUp);

    public void LookAt(Vector3 worldPosition) => LookAt(worldPosition, Vector3.up);

    public void LookAt(Vector3 worldPosition, Vector3 worldUp)
    {
        Vector3 direction = worldPosition - position;
        if (direction != Vector3.zero) rotation = Quaternion.LookRotation(direction, worldUp);
    }

    public Vector3 TransformDirection(Vector3 direction) => rotation * direction;

    public Vector3 InverseTransformDirection(Vector3 direction) =>
        Quaternion.Inverse(rotation) * direction;

    public Vector3 TransformVector(Vector3 vector)
    {
        Vector3 inParent = localRotation * Vector3.Scale(localScale, vector);
        return Parent?.TransformVector(inParent) ?? inParent;
    }

    public Vector3 InverseTransformVector(Vector3 vector) =>
        FromParent(Parent?.InverseTransformVector(vector) ?? vector);

    public Vector3 TransformPoint(Vector3 position)
    {
        Vector3 inParent = localPosition + localRotation * Vector3.Scale(localScale, position);
        return Parent?.TransformPoint(inParent) ?? inParent;
    }

    public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new Vector3(x, y, z));

    public Vector3 TransformDirection(float x, float y, float z) => TransformDirection(new Vector3(x, y, z));

    public Vector3 InverseTransformPoint(Vector3 position) =>
        FromParent((Parent?.InverseTransformPoint(position) ?? position) - localPosition);

    Placement Moved()
    {
        StandIn.Changes.Note(gameObject);
        return Placement;
    }

    Vector3 FromParent(Vector3 vector) => Unscale(Quaternion.Inverse(localRotation) * vector, localScale);

    Quaternion RotationToWorld(Quaternion ofChild)
    {
        Quaternion inParent = localRotation * Mirrored(ofChild);
        return Parent?.RotationToWorld(inParent) ?? inParent;
    }

    Quaternion RotationFromWorld(Quaternion inWorld) =>
        Mirrored(Quaternion.Inverse(localRotation) * (Parent?.RotationFromWorld(inWorld) ?? inWorld));

    /// <summary>A negative scale along one axis reverses a child's turns about the other two.</summary>
    Quaternion Mirrored(Quaternion turn)
    {
        (float x, float y, float z) = (Mathf.Sign(localScale.x), Mathf.Sign(localScale.y), Mathf.Sign(localScale.z));
        return new(turn.x * y * z, turn.y * x * z, turn.z * x * y, turn.w);
    }

    static Vector3 Unscale(Vector3 scaled, Vector3 scale)
    {
        return new(Undo(scaled.x, scale.x), Undo(scaled.y, scale.y), Undo(scaled.z, scale.z));

        static float Undo(float value, float factor) => factor == 0f ? 0f : value / factor;
    }

    /// <summary>A turn about its own axes is the bare product, as in the C++ engine.</summary>
    void Turn(Quaternion turn, Space relativeTo)
    {
        if (relativeTo == Space.Self) Moved().Rotation = localRotation * turn;
        else rotation = turn * rotation;
    }
}
