public static class Easing
{
    public static float Smooth(float t) => t * t * (3f - 2f * t);
}
