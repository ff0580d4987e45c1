// Blends colours in Oklab, Björn Ottosson's colour space, in which equal steps look equal. Oklab is a
// linear map of the cube roots of what the eye's three kinds of cone receive. So to blend those roots
// is to blend in Oklab.
namespace StandIn;

internal static class Oklab
{
    /// <summary>The colours are sRGB. Alpha is not blended.</summary>
    public static Color Lerp(Color from, Color to, float t)
    {
        if (t <= 0f) return from;
        if (t >= 1f) return to;
        Vector3 roots = Vector3.Lerp(RootsOfCones(from.linear), RootsOfCones(to.linear), t);
        Vector3 cones = Vector3.Scale(roots, Vector3.Scale(roots, roots));
        return new Color(
            Vector3.Dot(cones, new(4.0767417f, -3.3077116f, 0.2309699f)),
            Vector3.Dot(cones, new(-1.2684380f, 2.6097574f, -0.3413194f)),
            Vector3.Dot(cones, new(-0.0041961f, -0.7034186f, 1.7076147f))).gamma;
    }

    static Vector3 RootsOfCones(Color linear)
    {
        var light = new Vector3(linear.r, linear.g, linear.b);
        return new(
            (float)Math.Cbrt(Vector3.Dot(light, new(0.4122215f, 0.5363325f, 0.0514460f))),
            (float)Math.Cbrt(Vector3.Dot(light, new(0.2119035f, 0.6806995f, 0.1073970f))),
            (float)Math.Cbrt(Vector3.Dot(light, new(0.0883025f, 0.2817188f, 0.6299787f))));
    }
}
