// Values that a renderer lays over its material.
namespace UnityEngine;

public sealed class MaterialPropertyBlock
{
    internal readonly Material Values = new() { name = nameof(MaterialPropertyBlock) };

    internal bool HasColor { get; private set; }

    public void SetColor(NameOrId name, Color value)
    {
        HasColor |= name.IsMainColor;
        Values.SetColor(name, value);
    }

    public void SetFloat(NameOrId name, float value) => Values.SetFloat(name, value);
    public void SetVector(NameOrId name, Vector4 value) => Values.SetVector(name, value);

    public Color GetColor(NameOrId name) =>
        name.IsMainColor && !HasColor ? Color.clear : Values.GetColor(name);

    public float GetFloat(NameOrId name) => Values.GetFloat(name);

    public void Clear()
    {
        HasColor = false;
        Values.ForgetValues();
    }
}
