// Attributes for Unity's editor. SerializeField and HideInInspector decide which fields the host
// fills in. Those that keep nothing of their arguments are here only so that scripts compile.
using System;

#pragma warning disable CS9113 // Parameter is unread.

namespace UnityEngine
{
    public sealed class SerializeField : Attribute;
    public sealed class HideInInspector : Attribute;
    public sealed class SerializeReference : Attribute;

    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public abstract class PropertyAttribute : Attribute
    {
        public int order { get; set; }
    }

    public sealed class HeaderAttribute(string header) : PropertyAttribute;
    public sealed class TooltipAttribute(string tooltip) : PropertyAttribute;
    public sealed class SpaceAttribute(float height = 8f) : PropertyAttribute;
    public sealed class RangeAttribute(float min, float max) : PropertyAttribute;
    public sealed class MinAttribute(float min) : PropertyAttribute;
    public sealed class MultilineAttribute(int lines = 3) : PropertyAttribute;
    public sealed class TextAreaAttribute(int minLines = 3, int maxLines = 3) : PropertyAttribute;
    public sealed class ColorUsageAttribute(bool showAlpha, bool hdr = false) : PropertyAttribute;

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public sealed class RequireComponent(params Type[] components) : Attribute;
    public sealed class AddComponentMenu(string menuName, int order = 0) : Attribute;
    public sealed class ContextMenu(string itemName) : Attribute;
    public sealed class HelpURLAttribute(string url) : Attribute;
    public sealed class DisallowMultipleComponent : Attribute;
    public sealed class ExecuteInEditMode : Attribute;
    public sealed class ExecuteAlways : Attribute;
    public sealed class SelectionBaseAttribute : Attribute;

    /// <summary>Scripts with a lower order get each message first. The usual order is 0.</summary>
    public sealed class DefaultExecutionOrder(int order) : Attribute
    {
        public int order { get; } = order;
    }

    public enum RuntimeInitializeLoadType
    {
        AfterSceneLoad, BeforeSceneLoad, AfterAssembliesLoaded, BeforeSplashScreen, SubsystemRegistration,
    }

    public sealed class RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType = default) : Attribute
    {
        public RuntimeInitializeLoadType loadType { get; } = loadType;
    }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string? fileName { get; set; }
        public string? menuName { get; set; }
        public int order { get; set; }
    }
}

namespace UnityEngine.Serialization
{
    public sealed class FormerlySerializedAsAttribute(string oldName) : PropertyAttribute;
}
