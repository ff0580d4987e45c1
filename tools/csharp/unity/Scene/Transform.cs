// Where an object is. The local values are stored and the world values are derived through the
// parent. With no parent they are the same bits: nothing is multiplied or normalised on the way.
using System.Collections.Generic;

namespace UnityEngine;

public enum Space { World, Self }

public partial class Transform : Component
{
    internal Placement Placement = null!;

    internal Transform? Parent => Placement.Parent;

    internal List<Transform> Children => Placement.Children;

    internal override object Identity => Placement;

    private protected override ref int InstanceId => ref Placement.InstanceId;

    internal override string LogName => gameObject.IsStage ? "transform" : $"{name}.transform";

    public Vector3 localPosition { get => Alive(Placement.Position); set => Moved().Position = value; }
    public Quaternion localRotation { get => Alive(Placement.Rotation); set => Moved().Rotation = value; }
    public Vector3 localScale { get => Alive(Placement.Scale); set => Moved().Scale = value; }

    public Vector3 position
    {
        get => Parent is null ? localPosition : Parent.TransformPoint(localPosition);
        set => localPosition = Parent is null ? value : Parent.InverseTransformPoint(value);
    }

    public Quaternion rotation
    {
        get => Parent is null ? localRotation : Parent.rotation * localRotation;
        set => localRotation = Parent is null ? value : Quaternion.Inverse(Parent.rotation) * value;
    }

    public Vector3 lossyScale =>
        Parent is null ? localScale : Vector3.Scale(Parent.lossyScale, localScale);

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

    public void Translate(Vector3 translation, Space relativeTo = Space.Self) =>
        position += relativeTo == Space.Self ? TransformDirection(translation) : translation;

    public void Translate(float x, float y, float z, Space relativeTo = Space.Self) =>
        Translate(new Vector3(x, y, z), relativeTo);

    public void Translate(Vector3 translation, Transform? relativeTo) =>
        position += relativeTo ? relativeTo.TransformDirection(translation) : translation;

    public void Translate(float x, float y, float z, Transform? relativeTo) =>
        Translate(new Vector3(x, y, z), relativeTo);

    public void Rotate(Vector3 eulers, Space relativeTo = Space.Self) =>
        Turn(Quaternion.Euler(eulers), relativeTo);

    public void Rotate(float xAngle, float yAngle, float zAngle, Space relativeTo = Space.Self) =>
        Turn(Quaternion.Euler(xAngle, yAngle, zAngle), relativeTo);

    public void Rotate(Vector3 axis, float angle, Space relativeTo = Space.Self) =>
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

    public Vector3 TransformVector(Vector3 vector) => rotation * Vector3.Scale(lossyScale, vector);

    public Vector3 InverseTransformVector(Vector3 vector) =>
        Unscale(InverseTransformDirection(vector));

    public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);

    public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new Vector3(x, y, z));

    public Vector3 TransformDirection(float x, float y, float z) => TransformDirection(new Vector3(x, y, z));

    public Vector3 InverseTransformPoint(Vector3 position) =>
        InverseTransformVector(position - this.position);

    Placement Moved()
    {
        StandIn.Changes.Note(gameObject);
        return Placement;
    }

    Vector3 Unscale(Vector3 scaled)
    {
        Vector3 scale = lossyScale;
        return new(Undo(scaled.x, scale.x), Undo(scaled.y, scale.y), Undo(scaled.z, scale.z));

        static float Undo(float value, float factor) => factor == 0f ? 0f : value / factor;
    }

    void Turn(Quaternion turn, Space relativeTo)
    {
        if (relativeTo == Space.Self) localRotation *= turn;
        else rotation = turn * rotation;
    }
}
