// Cameras and lights. A light's colour is its object's recorded colour; other changes are logged.
using StandIn;

namespace UnityEngine
{
    public sealed class Camera : Behaviour
    {
        Color? tint;

        /// <summary>On an object of its own, at the origin.</summary>
        public static Camera? main => GameObject.Find("Main Camera")?.GetComponent<Camera>();

        public float fieldOfView { get => Alive(field); set => field = Logged(value); } = 60f;
        public bool orthographic { get => Alive(field); set => field = Logged(value); }
        public float orthographicSize { get => Alive(field); set => field = Logged(value); } = 5f;
        public float nearClipPlane { get => Alive(field); set => field = Logged(value); } = 0.3f;
        public float farClipPlane { get => Alive(field); set => field = Logged(value); } = 1000f;
        public float depth { get => Alive(field); set => field = Logged(value); }
        public int cullingMask { get => Alive(field); set => field = Logged(value); } = -1;
        public Rect rect
        {
            get => Alive(field);
            set => field = Logged(value);
        } = new(0f, 0f, 1f, 1f);
        public float aspect => Assumed(16f / 9f);

        public Color backgroundColor
        {
            get => Alive(tint) ?? UnsetColor();
            set => tint = ShowColor(value);
        }

        public Vector3 ScreenToWorldPoint(Vector3 position) => Unprojected(position);
        public Vector3 ScreenToViewportPoint(Vector3 position) => Unprojected(position);
        public Vector3 ViewportToWorldPoint(Vector3 position) => Unprojected(position);
        public Vector3 WorldToScreenPoint(Vector3 position) => Unprojected(position);
        public Vector3 WorldToViewportPoint(Vector3 position) => Unprojected(position);
        public Ray ScreenPointToRay(Vector3 position) => new(Unprojected(position), transform.forward);
        public Ray ViewportPointToRay(Vector3 position) => ScreenPointToRay(position);

        static Vector3 Unprojected(Vector3 position)
        {
            Journal.Notice($"a camera's projection is not simulated: points come back unchanged");
            return position;
        }
    }

    public class Light : Behaviour
    {
        Color? tint;

        public Color color { get => Alive(tint) ?? UnsetColor(); set => tint = ShowColor(value); }
        public float intensity
        {
            get => Alive(field);
            set => field = Logged(Mathf.Max(value, 0f));
        } = 1f;
        public float range { get => Alive(field); set => field = Logged(value); } = 10f;
        public float spotAngle { get => Alive(field); set => field = Logged(value); } = 30f;
        public float shadowStrength { get => Alive(field); set => field = Logged(value); } = 1f;
    }

    public static class RenderSettings
    {
        static readonly Object settings = new() { name = nameof(RenderSettings) };

        public static bool fog { get; set => field = settings.Logged(value); }
        public static float fogDensity { get; set => field = settings.Logged(value); } = 0.01f;
        public static Color fogColor { get; set => field = settings.Logged(value); } = Color.gray;
        public static Color ambientLight { get; set => field = settings.Logged(value); }
        public static float ambientIntensity { get; set => field = settings.Logged(value); } = 1f;
        public static Material skybox { get; set => field = settings.Logged(value); } = new();
    }
}

namespace UnityEngine.Rendering
{
    public enum BlendMode { Zero, One, DstColor, SrcColor, SrcAlpha = 5, OneMinusSrcAlpha = 10 }

    public enum RenderQueue { Background = 1000, Geometry = 2000, Transparent = 3000 }

    public sealed class Volume : Behaviour
    {
        public float weight { get => Alive(field); set => field = Logged(value); } = 1f;
    }
}

namespace UnityEngine.Rendering.Universal
{
    public sealed class Light2D : Light
    {
        public float pointLightInnerRadius { get => Alive(field); set => field = Logged(value); }
        public float pointLightOuterRadius
        {
            get => Alive(field);
            set => field = Logged(value);
        } = 1f;
    }
}
