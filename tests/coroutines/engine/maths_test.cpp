#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include "coroutines/engine/game_object.hpp"
#include "coroutines/engine/random.hpp"

namespace tracecmp::testing::maths_test {

using namespace engine;

namespace {

/// Where the rotation takes the point: q p q*.
Vector3 rotated(Quaternion q, Vector3 point) {
    const Quaternion moved =
        q * Quaternion{point.x, point.y, point.z, 0} * Quaternion{-q.x, -q.y, -q.z, q.w};
    return {moved.x, moved.y, moved.z};
}

} // namespace

TEST_CASE("Lerp clamps t, and works per component") {
    CHECK(mathf::lerp(2, 4, 0.25f) == 2.5f);
    CHECK(mathf::lerp(2, 4, 7) == 4);
    CHECK(mathf::lerp(2, 4, -1) == 2);
    CHECK(lerp(Vector3::zero, Vector3{2, 4, 8}, 0.5f) == Vector3{1, 2, 4});
    CHECK(lerp(Color::clear, Color::white, 0.25f).a == 0.25f);
}

TEST_CASE("MoveTowards never overshoots") {
    CHECK(mathf::move_towards(0, 1, 0.25f) == 0.25f);
    CHECK(mathf::move_towards(0, -1, 0.25f) == -0.25f);
    CHECK(mathf::move_towards(0.9f, 1, 0.25f) == 1);
}

TEST_CASE("Repeat wraps round, and PingPong turns back") {
    CHECK(mathf::repeat(7, 3) == 1);
    CHECK(mathf::repeat(-1, 3) == 2);
    CHECK(mathf::ping_pong(2, 3) == 2);
    CHECK(mathf::ping_pong(5, 3) == 1);
}

TEST_CASE("SmoothStep eases at both ends, and clamps t") {
    CHECK(mathf::smooth_step(0, 1, 0.25f) == 0.15625f);
    CHECK(mathf::smooth_step(2, 4, 0.5f) == 3);
    CHECK(mathf::smooth_step(2, 4, 9) == 4);
}

TEST_CASE("Sin, Cos, Sqrt and Pow round a double result once") {
    CHECK(mathf::sin(1) == 0.84147096f);
    CHECK(mathf::cos(1) == 0.5403023f);
    CHECK(mathf::sqrt(5) == 2.236068f);
    CHECK(mathf::pow(1.1f, 10) == 2.593743f);
}

TEST_CASE("Vectors are equal below a distance of 1e-5") {
    CHECK(Vector3{0.9e-5f, 0, 0} == Vector3::zero);
    CHECK(Vector3{1.1e-5f, 0, 0} != Vector3::zero);
}

TEST_CASE("Euler angles apply z, then x, then y") {
    // About z, right goes to up; about x, up goes to forward; about y, forward goes to right.
    CHECK(rotated(Quaternion::euler(0, 0, 90), Vector3::right) == Vector3::up);
    CHECK(rotated(Quaternion::euler(90, 0, 90), Vector3::right) == Vector3{0, 0, 1});
    CHECK(rotated(Quaternion::euler(90, 90, 90), Vector3::right) == Vector3::right);
    CHECK(Quaternion::euler(10, 200, 30).rounded_euler_angles() == Vector3{10, 200, 30});
    CHECK(Quaternion::euler(90, 40, 0).rounded_euler_angles() == Vector3{90, 40, 0});
    CHECK(Quaternion::euler(5, 10, -0.003f).rounded_euler_angles() == Vector3{5, 10, -0.003f});
    CHECK(Quaternion::euler(5, 10, -0.01f).rounded_euler_angles() == Vector3{5, 10, 359.99f});
}

TEST_CASE("A quaternion of all zeros reads as no rotation") {
    CHECK(Quaternion{0, 0, 0, 0}.rounded_euler_angles() == Vector3::zero);
}

TEST_CASE("A value begins as zeros, as in C#, and an object begins white and unturned") {
    CHECK(Color{}.equals(Color::clear));
    CHECK(Quaternion{}.equals({0, 0, 0, 0}));
    const GameObject object;
    CHECK(object.color.equals({1, 1, 1, 1}));
    CHECK(object.transform.rotation.equals({0, 0, 0, 1}));
}

TEST_CASE("Rotate turns about the object's own axes") {
    Transform transform;
    transform.rotate(0, 90, 0);
    transform.rotate(90, 0, 0);
    CHECK(rotated(transform.rotation, Vector3::up) == Vector3::right);
}

TEST_CASE("Random.Range excludes its maximum for ints, and stays within both ends for floats") {
    Random random{7};
    std::set<int> ints;
    float least = 9;
    float most = 0;
    for (int i = 0; i < 1000; ++i) {
        ints.insert(random.range(-1, 2));
        const float value = random.range(2.0f, 3.0f);
        least = std::min(least, value);
        most = std::max(most, value);
    }
    CHECK(ints == std::set{-1, 0, 1});
    CHECK((least >= 2 && least < 2.01f));
    CHECK((most <= 3 && most > 2.99f));
    CHECK(random.range(5, 5) == 5);
}

TEST_CASE("A range of ints may run downwards, and still excludes its second bound") {
    Random random{7};
    std::set<int> ints;
    for (int i = 0; i < 100; ++i) ints.insert(random.range(4, 1));
    CHECK(ints == std::set{2, 3, 4});
    CHECK(Random{0}.range(20, 10) == 15); // The first output for seed 0 ends in a 5 in decimal.
}

TEST_CASE("Random is SplitMix64") {
    // The generator's first output for seed 0 is 0xE220A8397B1DCDAF.
    CHECK(Random{0}.value() == static_cast<float>(0xE220A8) / 16777215.0f);
}

} // namespace tracecmp::testing::maths_test
