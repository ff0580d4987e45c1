// The maths of coroutines/unity against the C# stand-in's on Mono, bit for bit. A row is one
// statement in both languages, over variables that both have. For each sample, both sides load the
// variables, run the statement, and say what it changed or threw.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "coroutines/unity/current_world.hpp"
#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/maths/animation_curve.hpp"
#include "coroutines/unity/maths/mathf.hpp"
#include "coroutines/unity/maths/random.hpp"
#include "coroutines/unity/maths/values.hpp"
#include "tests/support/script.hpp"

namespace tracecmp::testing::port_maths_test {
namespace {

namespace mathf = unity::mathf;
using unity::AnimationCurve, unity::Keyframe, unity::WeightedMode, unity::WrapMode;
using unity::Color, unity::Color32, unity::Quaternion, unity::Random, unity::Vector2,
    unity::Vector3;

// NOLINTBEGIN(readability-isolate-declaration): laid out as in the script below.
float a, b, c, d, e, t;
Vector2 u2, v2, w2;
Vector3 u, v, w;
Quaternion p, q;
Color ink, dye;
int i, j, k;
bool yes;
AnimationCurve curve;
// NOLINTEND(readability-isolate-declaration)

struct Row {
    const char* csharp;
    void (*cpp)();
};

constexpr std::initializer_list<Row> rows{
    {"a = Mathf.PI", [] { a = mathf::pi; }},
    {"a = Mathf.Infinity", [] { a = mathf::infinity; }},
    {"a = Mathf.NegativeInfinity", [] { a = mathf::negative_infinity; }},
    {"a = Mathf.Deg2Rad", [] { a = mathf::deg_to_rad; }},
    {"a = Mathf.Rad2Deg", [] { a = mathf::rad_to_deg; }},
    {"a = Mathf.Epsilon", [] { a = mathf::epsilon; }},
    {"c = Mathf.Sin(a)", [] { c = mathf::sin(a); }},
    {"c = Mathf.Cos(a)", [] { c = mathf::cos(a); }},
    {"c = Mathf.Tan(a)", [] { c = mathf::tan(a); }},
    {"c = Mathf.Asin(a)", [] { c = mathf::asin(a); }},
    {"c = Mathf.Acos(a)", [] { c = mathf::acos(a); }},
    {"c = Mathf.Atan(a)", [] { c = mathf::atan(a); }},
    {"c = Mathf.Sqrt(a)", [] { c = mathf::sqrt(a); }},
    {"c = Mathf.Exp(a)", [] { c = mathf::exp(a); }},
    {"c = Mathf.Log(a)", [] { c = mathf::log(a); }},
    {"c = Mathf.Log10(a)", [] { c = mathf::log10(a); }},
    {"c = Mathf.Abs(a)", [] { c = mathf::abs(a); }},
    {"c = Mathf.Sign(a)", [] { c = mathf::sign(a); }},
    {"c = Mathf.Floor(a)", [] { c = mathf::floor(a); }},
    {"c = Mathf.Ceil(a)", [] { c = mathf::ceil(a); }},
    {"c = Mathf.Round(a)", [] { c = mathf::round(a); }},
    {"c = Mathf.Clamp01(a)", [] { c = mathf::clamp01(a); }},
    {"c = Mathf.GammaToLinearSpace(a)", [] { c = mathf::gamma_to_linear_space(a); }},
    {"c = Mathf.LinearToGammaSpace(a)", [] { c = mathf::linear_to_gamma_space(a); }},
    {"c = Mathf.PerlinNoise1D(a)", [] { c = mathf::perlin_noise_1d(a); }},
    {"c = Mathf.Atan2(a, b)", [] { c = mathf::atan2(a, b); }},
    {"c = Mathf.Pow(a, b)", [] { c = mathf::pow(a, b); }},
    {"c = Mathf.Log(a, b)", [] { c = mathf::log(a, b); }},
    {"c = Mathf.Min(a, b)", [] { c = mathf::min(a, b); }},
    {"c = Mathf.Max(a, b)", [] { c = mathf::max(a, b); }},
    {"c = Mathf.Repeat(a, b)", [] { c = mathf::repeat(a, b); }},
    {"c = Mathf.PingPong(a, b)", [] { c = mathf::ping_pong(a, b); }},
    {"c = Mathf.DeltaAngle(a, b)", [] { c = mathf::delta_angle(a, b); }},
    {"c = Mathf.PerlinNoise(a, b)", [] { c = mathf::perlin_noise(a, b); }},
    {"c = Mathf.Clamp(a, b, t)", [] { c = mathf::clamp(a, b, t); }},
    {"c = Mathf.Lerp(a, b, t)", [] { c = mathf::lerp(a, b, t); }},
    {"c = Mathf.LerpUnclamped(a, b, t)", [] { c = mathf::lerp_unclamped(a, b, t); }},
    {"c = Mathf.LerpAngle(a, b, t)", [] { c = mathf::lerp_angle(a, b, t); }},
    {"c = Mathf.InverseLerp(a, b, t)", [] { c = mathf::inverse_lerp(a, b, t); }},
    {"c = Mathf.MoveTowards(a, b, t)", [] { c = mathf::move_towards(a, b, t); }},
    {"c = Mathf.MoveTowardsAngle(a, b, t)", [] { c = mathf::move_towards_angle(a, b, t); }},
    {"c = Mathf.SmoothStep(a, b, t)", [] { c = mathf::smooth_step(a, b, t); }},
    {"i = Mathf.FloorToInt(a)", [] { i = mathf::floor_to_int(a); }},
    {"i = Mathf.CeilToInt(a)", [] { i = mathf::ceil_to_int(a); }},
    {"i = Mathf.RoundToInt(a)", [] { i = mathf::round_to_int(a); }},
    {"i = (int)a", [] { i = mathf::to_int(a); }},
    {"i = (int)(j + (double)a)", [] { i = mathf::to_int(j + double{a}); }},
    {"i = Mathf.Abs(i)", [] { i = mathf::abs(i); }},
    {"k = Mathf.Min(i, j)", [] { k = mathf::min(i, j); }},
    {"k = Mathf.Max(i, j)", [] { k = mathf::max(i, j); }},
    {"k = Mathf.Clamp(i, j, k)", [] { k = mathf::clamp(i, j, k); }},
    {"c = Mathf.Min(a, b, t)", [] { c = mathf::min({a, b, t}); }},
    {"c = Mathf.Max(a, b, t)", [] { c = mathf::max({a, b, t}); }},
    {"k = Mathf.Min(i, j, k)", [] { k = mathf::min({i, j, k}); }},
    {"k = Mathf.Max(i, j, k)", [] { k = mathf::max({i, j, k}); }},
    {"c = Mathf.Min(new float[0])", [] { c = mathf::min(std::initializer_list<float>{}); }},
    {"c = Mathf.Max(new float[0])", [] { c = mathf::max(std::initializer_list<float>{}); }},
    {"k = Mathf.Min(new int[0])", [] { k = mathf::min(std::initializer_list<int>{}); }},
    {"k = Mathf.Max(new int[0])", [] { k = mathf::max(std::initializer_list<int>{}); }},
    {"yes = Mathf.Approximately(a, b)", [] { yes = mathf::approximately(a, b); }},
    {"a = Mathf.SmoothDamp(a, b, ref c, d, e, t)",
     [] { a = mathf::smooth_damp(a, b, c, d, e, t); }},
    {"a = Mathf.SmoothDampAngle(a, b, ref c, d, e, t)",
     [] { a = mathf::smooth_damp_angle(a, b, c, d, e, t); }},

    {"u2 = default", [] { u2 = Vector2{}; }},
    {"u2 = Vector2.zero", [] { u2 = Vector2::zero; }},
    {"u2 = Vector2.one", [] { u2 = Vector2::one; }},
    {"u2 = Vector2.right", [] { u2 = Vector2::right; }},
    {"u2 = Vector2.left", [] { u2 = Vector2::left; }},
    {"u2 = Vector2.up", [] { u2 = Vector2::up; }},
    {"u2 = Vector2.down", [] { u2 = Vector2::down; }},
    {"u2 = Vector2.positiveInfinity", [] { u2 = Vector2::positive_infinity; }},
    {"u2 = Vector2.negativeInfinity", [] { u2 = Vector2::negative_infinity; }},
    {"u2 = -u2", [] { u2 = -u2; }},
    {"u2 = u2 + v2", [] { u2 = u2 + v2; }},
    {"u2 = u2 - v2", [] { u2 = u2 - v2; }},
    {"u2 = u2 * a", [] { u2 = u2 * a; }},
    {"u2 = a * u2", [] { u2 = a * u2; }},
    {"u2 = u2 / a", [] { u2 = u2 / a; }},
    {"u2 += v2", [] { u2 += v2; }},
    {"u2 -= v2", [] { u2 -= v2; }},
    {"u2 *= a", [] { u2 *= a; }},
    {"u2 /= a", [] { u2 /= a; }},
    {"u2 = u2 * v2", [] { u2 = u2 * v2; }},
    {"u2 = u2 / v2", [] { u2 = u2 / v2; }},
    {"u2 *= v2", [] { u2 *= v2; }},
    {"u2 /= v2", [] { u2 /= v2; }},
    {"yes = u2 == v2", [] { yes = u2 == v2; }},
    {"yes = u2 != v2", [] { yes = u2 != v2; }},
    {"yes = u2.Equals(v2)", [] { yes = u2.equals(v2); }},
    {"a = u2[k]", [] { a = std::as_const(u2)[k]; }},
    {"u2[k] = a", [] { u2[k] = a; }},
    {"a = u2.magnitude", [] { a = u2.magnitude(); }},
    {"a = u2.sqrMagnitude", [] { a = u2.sqr_magnitude(); }},
    {"v2 = u2.normalized", [] { v2 = u2.normalized(); }},
    {"u2.Normalize()", [] { u2.normalize(); }},
    {"u2.Scale(v2)", [] { u2.scale(v2); }},
    {"a = Vector2.SqrMagnitude(u2)", [] { a = Vector2::sqr_magnitude(u2); }},
    {"a = Vector2.Dot(u2, v2)", [] { a = Vector2::dot(u2, v2); }},
    {"a = Vector2.Distance(u2, v2)", [] { a = Vector2::distance(u2, v2); }},
    {"a = Vector2.Angle(u2, v2)", [] { a = Vector2::angle(u2, v2); }},
    {"w2 = Vector2.Scale(u2, v2)", [] { w2 = Vector2::scale(u2, v2); }},
    {"w2 = Vector2.Min(u2, v2)", [] { w2 = Vector2::min(u2, v2); }},
    {"w2 = Vector2.Max(u2, v2)", [] { w2 = Vector2::max(u2, v2); }},
    {"w2 = Vector2.Reflect(u2, v2)", [] { w2 = Vector2::reflect(u2, v2); }},
    {"w2 = Vector2.Lerp(u2, v2, t)", [] { w2 = Vector2::lerp(u2, v2, t); }},
    {"w2 = Vector2.LerpUnclamped(u2, v2, t)", [] { w2 = Vector2::lerp_unclamped(u2, v2, t); }},
    {"w2 = Vector2.MoveTowards(u2, v2, t)", [] { w2 = Vector2::move_towards(u2, v2, t); }},
    {"w2 = Vector2.ClampMagnitude(u2, t)", [] { w2 = Vector2::clamp_magnitude(u2, t); }},
    {"u2 = Vector2.SmoothDamp(u2, v2, ref w2, d, e, t)",
     [] { u2 = Vector2::smooth_damp(u2, v2, w2, d, e, t); }},
    {"u2 = w", [] { u2 = Vector2{w}; }},
    {"u2.Set(a, b)", [] { u2.set(a, b); }},
    {"w2 = Vector2.Perpendicular(u2)", [] { w2 = Vector2::perpendicular(u2); }},
    {"a = Vector2.SignedAngle(u2, v2)", [] { a = Vector2::signed_angle(u2, v2); }},

    {"u = default", [] { u = Vector3{}; }},
    {"u = Vector3.zero", [] { u = Vector3::zero; }},
    {"u = Vector3.one", [] { u = Vector3::one; }},
    {"u = Vector3.right", [] { u = Vector3::right; }},
    {"u = Vector3.left", [] { u = Vector3::left; }},
    {"u = Vector3.up", [] { u = Vector3::up; }},
    {"u = Vector3.down", [] { u = Vector3::down; }},
    {"u = Vector3.forward", [] { u = Vector3::forward; }},
    {"u = Vector3.back", [] { u = Vector3::back; }},
    {"u = Vector3.positiveInfinity", [] { u = Vector3::positive_infinity; }},
    {"u = Vector3.negativeInfinity", [] { u = Vector3::negative_infinity; }},
    {"u = -u", [] { u = -u; }},
    {"u = u + v", [] { u = u + v; }},
    {"u = u - v", [] { u = u - v; }},
    {"u = u * a", [] { u = u * a; }},
    {"u = a * u", [] { u = a * u; }},
    {"u = u / a", [] { u = u / a; }},
    {"u += v", [] { u += v; }},
    {"u -= v", [] { u -= v; }},
    {"u *= a", [] { u *= a; }},
    {"u /= a", [] { u /= a; }},
    {"yes = u == v", [] { yes = u == v; }},
    {"yes = u != v", [] { yes = u != v; }},
    {"yes = u.Equals(v)", [] { yes = u.equals(v); }},
    {"a = u[k]", [] { a = std::as_const(u)[k]; }},
    {"u[k] = a", [] { u[k] = a; }},
    {"a = u.magnitude", [] { a = u.magnitude(); }},
    {"a = u.sqrMagnitude", [] { a = u.sqr_magnitude(); }},
    {"v = u.normalized", [] { v = u.normalized(); }},
    {"u.Normalize()", [] { u.normalize(); }},
    {"u.Scale(v)", [] { u.scale(v); }},
    {"a = Vector3.SqrMagnitude(u)", [] { a = Vector3::sqr_magnitude(u); }},
    {"a = Vector3.Dot(u, v)", [] { a = Vector3::dot(u, v); }},
    {"a = Vector3.Distance(u, v)", [] { a = Vector3::distance(u, v); }},
    {"a = Vector3.Angle(u, v)", [] { a = Vector3::angle(u, v); }},
    {"w = Vector3.Scale(u, v)", [] { w = Vector3::scale(u, v); }},
    {"w = Vector3.Min(u, v)", [] { w = Vector3::min(u, v); }},
    {"w = Vector3.Max(u, v)", [] { w = Vector3::max(u, v); }},
    {"w = Vector3.Reflect(u, v)", [] { w = Vector3::reflect(u, v); }},
    {"w = Vector3.Lerp(u, v, t)", [] { w = Vector3::lerp(u, v, t); }},
    {"w = Vector3.LerpUnclamped(u, v, t)", [] { w = Vector3::lerp_unclamped(u, v, t); }},
    {"w = Vector3.MoveTowards(u, v, t)", [] { w = Vector3::move_towards(u, v, t); }},
    {"w = Vector3.ClampMagnitude(u, t)", [] { w = Vector3::clamp_magnitude(u, t); }},
    {"u = Vector3.SmoothDamp(u, v, ref w, d, e, t)",
     [] { u = Vector3::smooth_damp(u, v, w, d, e, t); }},
    {"w = u2", [] { w = Vector3{u2}; }},
    {"w = new Vector3(a, b)", [] { w = Vector3{a, b}; }},
    {"u.Set(a, b, c)", [] { u.set(a, b, c); }},
    {"a = Vector3.kEpsilon", [] { a = Vector3::k_epsilon; }},
    {"a = Vector3.Magnitude(u)", [] { a = Vector3::magnitude(u); }},
    {"w = Vector3.Normalize(u)", [] { w = Vector3::normalize(u); }},
    {"w = Vector3.Cross(u, v)", [] { w = Vector3::cross(u, v); }},
    {"w = Vector3.Project(u, v)", [] { w = Vector3::project(u, v); }},
    {"w = Vector3.ProjectOnPlane(u, v)", [] { w = Vector3::project_on_plane(u, v); }},
    {"a = Vector3.SignedAngle(u, v, w)", [] { a = Vector3::signed_angle(u, v, w); }},
    {"w = Vector3.Slerp(u, v, t)", [] { w = Vector3::slerp(u, v, t); }},
    {"w = Vector3.SlerpUnclamped(u, v, t)", [] { w = Vector3::slerp_unclamped(u, v, t); }},
    {"w = Vector3.RotateTowards(u, v, t, a)", [] { w = Vector3::rotate_towards(u, v, t, a); }},

    {"p = default", [] { p = Quaternion{}; }},
    {"p = Quaternion.identity", [] { p = Quaternion::identity; }},
    {"p = p * q", [] { p = p * q; }},
    {"p *= q", [] { p *= q; }},
    {"w = p * u", [] { w = p * u; }},
    {"yes = p == q", [] { yes = p == q; }},
    {"yes = p != q", [] { yes = p != q; }},
    {"yes = p.Equals(q)", [] { yes = p.equals(q); }},
    {"q = p.normalized", [] { q = p.normalized(); }},
    {"w = p.eulerAngles", [] { w = p.euler_angles(); }},
    {"p.eulerAngles = u", [] { p.set_euler_angles(u); }},
    {"p.Set(a, b, c, d)", [] { p.set(a, b, c, d); }},
    {"p.Normalize()", [] { p.normalize(); }},
    {"p.SetLookRotation(u)", [] { p.set_look_rotation(u); }},
    {"p.ToAngleAxis(out a, out w)", [] { p.to_angle_axis(a, w); }},
    {"p = Quaternion.Euler(a, b, c)", [] { p = Quaternion::euler(a, b, c); }},
    {"p = Quaternion.Euler(u)", [] { p = Quaternion::euler(u); }},
    {"p = Quaternion.AngleAxis(a, u)", [] { p = Quaternion::angle_axis(a, u); }},
    {"p = Quaternion.FromToRotation(u, v)", [] { p = Quaternion::from_to_rotation(u, v); }},
    {"p = Quaternion.LookRotation(u)", [] { p = Quaternion::look_rotation(u); }},
    {"p = Quaternion.LookRotation(u, v)", [] { p = Quaternion::look_rotation(u, v); }},
    {"q = Quaternion.Inverse(p)", [] { q = Quaternion::inverse(p); }},
    {"q = Quaternion.Normalize(p)", [] { q = Quaternion::normalize(p); }},
    {"a = Quaternion.Dot(p, q)", [] { a = Quaternion::dot(p, q); }},
    {"a = Quaternion.Angle(p, q)", [] { a = Quaternion::angle(p, q); }},
    {"p = Quaternion.Lerp(p, q, t)", [] { p = Quaternion::lerp(p, q, t); }},
    {"p = Quaternion.LerpUnclamped(p, q, t)", [] { p = Quaternion::lerp_unclamped(p, q, t); }},
    {"p = Quaternion.Slerp(p, q, t)", [] { p = Quaternion::slerp(p, q, t); }},
    {"p = Quaternion.SlerpUnclamped(p, q, t)", [] { p = Quaternion::slerp_unclamped(p, q, t); }},
    {"p = Quaternion.RotateTowards(p, q, a)", [] { p = Quaternion::rotate_towards(p, q, a); }},

    {"ink = default", [] { ink = Color{}; }},
    {"ink = Color.white", [] { ink = Color::white; }},
    {"ink = Color.black", [] { ink = Color::black; }},
    {"ink = Color.clear", [] { ink = Color::clear; }},
    {"ink = Color.gray", [] { ink = Color::gray; }},
    {"ink = Color.grey", [] { ink = Color::grey; }},
    {"ink = Color.red", [] { ink = Color::red; }},
    {"ink = Color.green", [] { ink = Color::green; }},
    {"ink = Color.blue", [] { ink = Color::blue; }},
    {"ink = Color.cyan", [] { ink = Color::cyan; }},
    {"ink = Color.magenta", [] { ink = Color::magenta; }},
    {"ink = Color.yellow", [] { ink = Color::yellow; }},
    {"ink = ink + dye", [] { ink = ink + dye; }},
    {"ink = ink - dye", [] { ink = ink - dye; }},
    {"ink = ink * a", [] { ink = ink * a; }},
    {"ink = a * ink", [] { ink = a * ink; }},
    {"ink = ink / a", [] { ink = ink / a; }},
    {"ink += dye", [] { ink += dye; }},
    {"ink -= dye", [] { ink -= dye; }},
    {"ink *= a", [] { ink *= a; }},
    {"ink /= a", [] { ink /= a; }},
    {"ink = ink * dye", [] { ink = ink * dye; }},
    {"ink *= dye", [] { ink *= dye; }},
    {"yes = ink == dye", [] { yes = ink == dye; }},
    {"yes = ink != dye", [] { yes = ink != dye; }},
    {"yes = ink.Equals(dye)", [] { yes = ink.equals(dye); }},
    {"a = ink[k]", [] { a = std::as_const(ink)[k]; }},
    {"ink[k] = a", [] { ink[k] = a; }},
    {"ink = new Color(a, b, c)", [] { ink = Color{a, b, c}; }},
    {"a = ink.grayscale", [] { a = ink.grayscale(); }},
    {"a = ink.maxColorComponent", [] { a = ink.max_color_component(); }},
    {"dye = ink.linear", [] { dye = ink.linear(); }},
    {"dye = ink.gamma", [] { dye = ink.gamma(); }},
    {"ink = Color.Lerp(ink, dye, t)", [] { ink = Color::lerp(ink, dye, t); }},
    {"ink = Color.LerpUnclamped(ink, dye, t)", [] { ink = Color::lerp_unclamped(ink, dye, t); }},
    {"ink = Color.HSVToRGB(a, b, c)", [] { ink = Color::hsv_to_rgb(a, b, c); }},
    {"ink = Color.HSVToRGB(a, b, c, false)", [] { ink = Color::hsv_to_rgb(a, b, c, false); }},
    {"Color.RGBToHSV(ink, out a, out b, out c)", [] { Color::rgb_to_hsv(ink, a, b, c); }},
    {"ink = new Color32()", [] { ink = Color{Color32{}}; }},
    {"dye = (Color32)ink", [] { dye = Color{Color32{ink}}; }},
    {"ink = Color32.Lerp(ink, dye, t)",
     [] { ink = Color{Color32::lerp(Color32{ink}, Color32{dye}, t)}; }},
    {"ink = Color32.LerpUnclamped(ink, dye, t)",
     [] { ink = Color{Color32::lerp_unclamped(Color32{ink}, Color32{dye}, t)}; }},

    {"curve = new AnimationCurve()", [] { curve = AnimationCurve{}; }},
    {"curve = new AnimationCurve(new Keyframe(a, c), new Keyframe(b, d, e, t))",
     [] { curve = AnimationCurve{Keyframe{a, c}, Keyframe{b, d, e, t}}; }},
    {"curve = AnimationCurve.Constant(a, b, c)", [] { curve = AnimationCurve::constant(a, b, c); }},
    {"curve = AnimationCurve.EaseInOut(a, c, b, d)",
     [] { curve = AnimationCurve::ease_in_out(a, c, b, d); }},
    {"curve = AnimationCurve.Linear(a, c, b, d)",
     [] { curve = AnimationCurve::linear(a, c, b, d); }},
    {"e = AnimationCurve.Linear(a, c, b, d).Evaluate(t)",
     [] { e = AnimationCurve::linear(a, c, b, d).evaluate(t); }},
    {"b = curve.Evaluate(a)", [] { b = curve.evaluate(a); }},
    {"c = new AnimationCurve(new Keyframe(0, a, 0, b, 0, c), "
     "new Keyframe(1, d, e, 0, u.x, 0) { weightedMode = (WeightedMode)(j & 3) }).Evaluate(t)",
     [] {
         const auto mode = static_cast<WeightedMode>(j & 3);
         c = AnimationCurve{{0, a, 0, b, 0, c}, {1, d, e, 0, u.x, 0, mode}}.evaluate(t);
     }},
    {"c = new AnimationCurve(new Keyframe(-3, a, 0, b), new Keyframe(2, d, e, 0, c, "
     "0)).Evaluate(t)",
     [] { c = AnimationCurve{{-3, a, 0, b}, {2, d, e, 0, c, 0}}.evaluate(t); }},
    {"b = curve[k].value", [] { b = curve[k].value; }},
    {"i = curve.AddKey(a, b)", [] { i = curve.add_key(a, b); }},
    {"i = curve.AddKey(new Keyframe(a, b, c, d, e, t))",
     [] { i = curve.add_key(Keyframe{a, b, c, d, e, t}); }},
    {"i = curve.MoveKey(k, new Keyframe(a, b))", [] { i = curve.move_key(k, Keyframe{a, b}); }},
    {"curve.RemoveKey(k)", [] { curve.remove_key(k); }},
    {"curve.SmoothTangents(k, t)", [] { curve.smooth_tangents(k, t); }},
    {"curve.preWrapMode = WrapMode.Default", [] { curve.pre_wrap_mode = WrapMode::by_default; }},
    {"curve.preWrapMode = WrapMode.Once", [] { curve.pre_wrap_mode = WrapMode::once; }},
    {"curve.preWrapMode = WrapMode.Clamp", [] { curve.pre_wrap_mode = WrapMode::clamp; }},
    {"curve.preWrapMode = WrapMode.Loop", [] { curve.pre_wrap_mode = WrapMode::loop; }},
    {"curve.preWrapMode = WrapMode.PingPong", [] { curve.pre_wrap_mode = WrapMode::ping_pong; }},
    {"curve.preWrapMode = WrapMode.ClampForever",
     [] { curve.pre_wrap_mode = WrapMode::clamp_forever; }},

    {"Random.InitState(j)", [] { Random::init_state(j); }},
    {"a = Random.value", [] { a = Random::value(); }},
    {"c = Random.Range(a, b)", [] { c = Random::range(a, b); }},
    {"k = Random.Range(i, j)", [] { k = Random::range(i, j); }},
    {"c = Random.RandomRange(a, b)", [] { c = Random::random_range(a, b); }},
    {"k = Random.RandomRange(i, j)", [] { k = Random::random_range(i, j); }},
    {"u2 = Random.insideUnitCircle", [] { u2 = Random::inside_unit_circle(); }},
    {"u = Random.insideUnitSphere", [] { u = Random::inside_unit_sphere(); }},
    {"u = Random.onUnitSphere", [] { u = Random::on_unit_sphere(); }},
    {"p = Random.rotation", [] { p = Random::rotation(); }},
    {"p = Random.rotationUniform", [] { p = Random::rotation_uniform(); }},
    {"ink = Random.ColorHSV()", [] { ink = Random::color_hsv(); }},
    {"ink = Random.ColorHSV(a, b, c, d, e, t, u.x, u.y)",
     [] { ink = Random::color_hsv(a, b, c, d, e, t, u.x, u.y); }},
};

struct FloatVariable {
    const char* name;
    float* value;
};

constexpr std::initializer_list<FloatVariable> floats{
    {"a", &a},         {"b", &b},         {"c", &c},         {"d", &d},         {"e", &e},
    {"t", &t},         {"u2.x", &u2.x},   {"u2.y", &u2.y},   {"v2.x", &v2.x},   {"v2.y", &v2.y},
    {"w2.x", &w2.x},   {"w2.y", &w2.y},   {"u.x", &u.x},     {"u.y", &u.y},     {"u.z", &u.z},
    {"v.x", &v.x},     {"v.y", &v.y},     {"v.z", &v.z},     {"w.x", &w.x},     {"w.y", &w.y},
    {"w.z", &w.z},     {"p.x", &p.x},     {"p.y", &p.y},     {"p.z", &p.z},     {"p.w", &p.w},
    {"q.x", &q.x},     {"q.y", &q.y},     {"q.z", &q.z},     {"q.w", &q.w},     {"ink.r", &ink.r},
    {"ink.g", &ink.g}, {"ink.b", &ink.b}, {"ink.a", &ink.a}, {"dye.r", &dye.r}, {"dye.g", &dye.g},
    {"dye.b", &dye.b}, {"dye.a", &dye.a}};

/// The bits of each of the floats, then i, j and k. That is a sample; a state has more after it.
using Numbers = std::vector<int>;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

int bits(float value) { return std::bit_cast<int>(std::isnan(value) ? not_a_number : value); }

// The next four functions have their twins in the script.

/// Also seeds Random, and makes a curve of up to four keys.
void load(const Numbers& sample) {
    const int* next = sample.data();
    for (const FloatVariable& variable : floats) *variable.value = std::bit_cast<float>(*next++);
    i = *next++;
    j = *next++;
    k = *next;
    yes = false;
    Random::init_state(i);
    curve = AnimationCurve{};
    if ((j & 1) != 0) curve.add_key(Keyframe{0.5f, w.x, w.y, w.z});
    if ((j & 2) != 0) curve.add_key(Keyframe{-1.0f, u.x, u.y, u.z});
    if ((j & 4) != 0) curve.add_key(Keyframe{2.5f, c, d, e});
    if ((j & 8) != 0) curve.add_key(Keyframe{1.0f, v.x, v.y, v.z});
    curve.pre_wrap_mode = static_cast<WrapMode>(1 << (i & 3));
    curve.post_wrap_mode = static_cast<WrapMode>(1 << ((i >> 2) & 3));
}

/// It has the next random number, which shows how many a statement drew.
Numbers state() {
    Numbers numbers(floats.size());
    int* next = numbers.data();
    for (const FloatVariable& variable : floats) *next++ = bits(*variable.value);
    numbers.insert(numbers.end(), {i, j, k, yes ? 1 : 0, bits(Random::value()), curve.length(),
                                   std::to_underlying(curve.pre_wrap_mode),
                                   std::to_underlying(curve.post_wrap_mode)});
    for (int index = 0; index < curve.length(); ++index) {
        const Keyframe key = curve[index];
        numbers.insert(numbers.end(),
                       {bits(key.time), bits(key.value), bits(key.in_tangent),
                        bits(key.out_tangent), bits(key.in_weight), bits(key.out_weight),
                        std::to_underlying(key.weighted_mode)});
    }
    return numbers;
}

/// As "place=number" in hexadecimal, for each place of the state that differs.
std::string changes(const Numbers& before, const Numbers& after) {
    std::string text;
    for (std::size_t place = 0; place < after.size(); ++place) {
        if (place >= before.size() || before[place] != after[place])
            text += fmt::format("{:02x}={:08x} ", place, static_cast<unsigned>(after[place]));
    }
    return text;
}

std::string outcome(const Row& row, const Numbers& sample, const Numbers& before) {
    load(sample);
    try {
        row.cpp();
    } catch (const unity::IndexOutOfRangeException& thrown) {
        return std::string{"IndexOutOfRangeException: "} + thrown.what();
    } catch (const unity::ArgumentOutOfRangeException& thrown) {
        return std::string{"ArgumentOutOfRangeException: "} + thrown.what();
    } catch (const unity::OverflowException& thrown) {
        return std::string{"OverflowException: "} + thrown.what();
    }
    return changes(before, state());
}

/// It avoids allocating, because tracecmp takes its time to record each allocation.
constexpr const char* script_text = R"(
using System; using System.Collections; using System.Collections.Generic; using System.Text;
using UnityEngine; using Random = UnityEngine.Random;
public class Script : MonoBehaviour {{
    static float a, b, c, d, e, t;
    static Vector2 u2, v2, w2;
    static Vector3 u, v, w;
    static Quaternion p, q;
    static Color ink, dye;
    static int i, j, k;
    static bool yes;
    static AnimationCurve curve = new();
    static readonly List<int> before = new(), after = new();
    static readonly StringBuilder line = new();

    static int Bits(float value) =>
        float.IsNaN(value) ? {nan_bits} : BitConverter.SingleToInt32Bits(value);

    static void Load(int[] sample) {{
        int next = 0;
        {load_floats}
        i = sample[next++];
        j = sample[next++];
        k = sample[next];
        yes = false;
        Random.InitState(i);
        while (curve.length > 0) curve.RemoveKey(0);
        if ((j & 1) != 0) curve.AddKey(new Keyframe(0.5f, w.x, w.y, w.z));
        if ((j & 2) != 0) curve.AddKey(new Keyframe(-1f, u.x, u.y, u.z));
        if ((j & 4) != 0) curve.AddKey(new Keyframe(2.5f, c, d, e));
        if ((j & 8) != 0) curve.AddKey(new Keyframe(1f, v.x, v.y, v.z));
        curve.preWrapMode = (WrapMode)(1 << (i & 3));
        curve.postWrapMode = (WrapMode)(1 << ((i >> 2) & 3));
    }}

    static void Keep(List<int> state) {{
        state.Clear();
        {keep_floats}
        state.Add(i); state.Add(j); state.Add(k); state.Add(yes ? 1 : 0);
        state.Add(Bits(Random.value)); state.Add(curve.length);
        state.Add((int)curve.preWrapMode); state.Add((int)curve.postWrapMode);
        for (int index = 0; index < curve.length; index++) {{
            Keyframe key = curve[index];
            state.Add(Bits(key.time)); state.Add(Bits(key.value));
            state.Add(Bits(key.inTangent)); state.Add(Bits(key.outTangent));
            state.Add(Bits(key.inWeight)); state.Add(Bits(key.outWeight));
            state.Add((int)key.weightedMode);
        }}
    }}

    static void WriteHex(int number, int digits) {{
        while (digits-- > 0) line.Append("0123456789abcdef"[(number >> 4 * digits) & 15]);
    }}

    static void WriteChanges() {{
        for (int place = 0; place < after.Count; place++) {{
            if (place < before.Count && before[place] == after[place]) continue;
            WriteHex(place, 2); line.Append('='); WriteHex(after[place], 8); line.Append(' ');
        }}
    }}

    static void WriteOutcome(Action row, int[] sample) {{
        Load(sample);
        try {{ row(); Keep(after); WriteChanges(); }}
        catch (Exception thrown) {{ line.Append(thrown.GetType().Name + ": " + thrown.Message); }}
        line.Append('|');
    }}

    IEnumerator Start() {{
        var rows = new Action[] {{ {rows} }};
        foreach (int[] sample in new int[][] {{ {samples} }}) {{
            Load(sample);
            Keep(before);
            line.Clear();
            foreach (Action row in rows) WriteOutcome(row, sample);
            Debug.Log(line.ToString());
        }}
        yield break;
    }}
}})";

/// It logs a line for each sample, in which each row's outcome ends with a bar.
std::string script_for(const std::vector<Numbers>& samples) {
    std::string load_floats;
    std::string keep_floats;
    for (const FloatVariable& variable : floats) {
        load_floats +=
            fmt::format("{} = BitConverter.Int32BitsToSingle(sample[next++]);\n", variable.name);
        keep_floats += fmt::format("state.Add(Bits({}));\n", variable.name);
    }
    std::string statements;
    for (const Row& row : rows) statements += fmt::format("() => {},\n", row.csharp);
    std::string arrays;
    for (const Numbers& sample : samples) {
        arrays += "new[] { ";
        for (const int number : sample) arrays += std::to_string(number) + ", ";
        arrays += "},\n";
    }
    return fmt::format(fmt::runtime(script_text), fmt::arg("nan_bits", bits(not_a_number)),
                       fmt::arg("load_floats", load_floats), fmt::arg("keep_floats", keep_floats),
                       fmt::arg("rows", statements), fmt::arg("samples", arrays));
}

constexpr std::array edge_floats{
    0.0f,           -0.0f,       1.0f,      -1.0f,           0.5f,
    -0.5f,          2.5f,        180.0f,    -360.0f,         1e-6f,
    mathf::epsilon, 0x1p31f,     -3e9f,     mathf::infinity, mathf::negative_infinity,
    not_a_number,   0.49999997f, 8388609.0f};
constexpr std::array edge_ints{0, 1, -1, std::numeric_limits<int>::min(),
                               std::numeric_limits<int>::max()};

float draw_edge_float(engine::Random& random) {
    return edge_floats.at(
        static_cast<std::size_t>(random.range(0, static_cast<int>(edge_floats.size()))));
}

int draw_int(engine::Random& random) {
    if (random.range(0, 4) != 0) return random.range(-1000, 1000);
    return edge_ints.at(
        static_cast<std::size_t>(random.range(0, static_cast<int>(edge_ints.size()))));
}

/// Fractions, small numbers, angles, axes, or small numbers with edge cases among them.
void draw_floats(engine::Random& random) {
    const int kind = random.range(0, 5);
    for (const FloatVariable& variable : floats) {
        float& value = *variable.value;
        switch (kind) {
        case 0: value = random.value(); break;
        case 1: value = random.range(-3.0f, 3.0f); break;
        case 2: value = random.range(-720.0f, 720.0f); break;
        case 3: value = static_cast<float>(random.range(-1, 2)); break;
        default:
            value = random.range(0, 3) == 0 ? draw_edge_float(random) : random.range(-3.0f, 3.0f);
        }
    }
    if (random.range(0, 2) == 0) t = random.range(-0.5f, 1.5f);
}

/// Makes pairs that chance would not: equal, nearly equal, parallel, opposite, or with a zero.
void relate_pairs(engine::Random& random) {
    constexpr std::array factors{1.0f, 1.0000005f, 1.00001f, 2.0f, -1.0f, 0.0f};
    const float factor =
        factors.at(static_cast<std::size_t>(random.range(0, static_cast<int>(factors.size()))));
    b = a * factor;
    v2 = u2 * factor;
    v = u * factor;
    q = {p.x * factor, p.y * factor, p.z * factor, p.w * factor};
    dye = ink * factor;
    if (random.range(0, 2) == 0) {
        std::swap(u2, v2);
        std::swap(u, v);
        std::swap(p, q);
    }
}

Numbers draw_sample(engine::Random& random) {
    draw_floats(random);
    if (random.range(0, 4) != 0) {
        p.normalize();
        q.normalize();
    }
    if (random.range(0, 8) == 0) p = Quaternion::euler(90.0f * mathf::sign(a), b, c); // At a pole.
    if (random.range(0, 3) == 0) relate_pairs(random);
    Numbers sample;
    for (const FloatVariable& variable : floats) sample.push_back(bits(*variable.value));
    sample.insert(sample.end(), {draw_int(random), draw_int(random), random.range(-1, 5)});
    return sample;
}

/// In some, a and b go through every pair of edge cases.
std::vector<Numbers> draw_samples() {
    engine::Random random{1};
    std::vector<Numbers> samples(200);
    for (Numbers& sample : samples) sample = draw_sample(random);
    for (const float first : edge_floats) {
        for (const float second : edge_floats) {
            Numbers& sample = samples.emplace_back(draw_sample(random));
            sample[0] = bits(first);
            sample[1] = bits(second);
        }
    }
    return samples;
}

/// Each variable of a sample, with its place in the state.
std::string describe(const Numbers& sample) {
    load(sample);
    std::string text;
    for (int place = 0; const FloatVariable& variable : floats)
        text += fmt::format("[{:02x}] {} = {}, ", place++, variable.name, *variable.value);
    return text + fmt::format("i = {}, j = {}, k = {}", i, j, k);
}

/// The current world for as long as it lives.
class TestWorld {
public:
    TestWorld() = default;
    TestWorld(const TestWorld&) = delete;
    TestWorld& operator=(const TestWorld&) = delete;
    ~TestWorld() { unity::world_of_this_thread = previous_; }

private:
    engine::World world_;
    engine::World* previous_ = std::exchange(unity::world_of_this_thread, &world_);
};

} // namespace

TEST_CASE("A port's maths gives the same bits as the stand-in's", "[port][elsewhere]") {
    const std::vector<Numbers> samples = draw_samples();
    const Words log = log_of(run_script(script_for(samples), {"--frames", "1"}));
    REQUIRE(log.size() == samples.size());

    const TestWorld world;
    std::vector<const Row*> failed; // Each row is reported once.
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const Numbers& sample = samples[index];
        const std::string& line = log[index];
        load(sample);
        const Numbers before = state();
        std::size_t start = line.find(' ') + 1; // After the frame's number.
        for (const Row& row : rows) {
            const std::size_t bar = line.find('|', start);
            const std::string in_csharp = line.substr(start, bar - start);
            start = bar + 1;
            const std::string in_cpp = outcome(row, sample, before);
            if (in_cpp == in_csharp || std::ranges::contains(failed, &row)) continue;
            failed.push_back(&row);
            INFO(row.csharp << " with " << describe(sample));
            CHECK(in_cpp == in_csharp);
        }
    }
}

TEST_CASE("A port's values are plain data", "[port][elsewhere]") {
    STATIC_CHECK(std::is_trivially_copyable_v<Vector2> && std::is_trivially_copyable_v<Vector3> &&
                 std::is_trivially_copyable_v<Quaternion> && std::is_trivially_copyable_v<Color> &&
                 std::is_trivially_copyable_v<Color32> && std::is_trivially_copyable_v<Keyframe>);
}

TEST_CASE("A port's Random needs a current world", "[port][elsewhere]") {
    {
        const TestWorld world;
        CHECK(Random::value() == engine::Random{}.value());
    }
    CHECK_THROWS_AS(Random::value(), std::logic_error);
}

} // namespace tracecmp::testing::port_maths_test
