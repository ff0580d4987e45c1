// What each key does.
#include "tests/tools/views/stepper/stepping.hpp"

namespace tracecmp::testing::session_test {
namespace {

using views::stepper::draw;
using views::stepper::Mode;
using views::stepper::Session;

/// As the title has it: "2.3" is the third step of frame 2.
std::string place(const Session& session) {
    return std::to_string(session.moment().frame) + "." + std::to_string(session.moment().step + 1);
}

std::string after(Session& session, std::initializer_list<std::string_view> keys) {
    press(session, keys);
    return place(session);
}

} // namespace

TEST_CASE("Right and left visit every step, and stop at the ends", "[stepper]") {
    const auto combo = run_for_stepper("Combo");
    Session session{combo, nullptr};
    CHECK(after(session, {"left"}) == "1.1");
    for (const char* expected : {"1.2", "2.1", "2.2", "2.3", "3.1"})
        CHECK(after(session, {"right"}) == expected);
    CHECK(after(session, {"left"}) == "2.3");
    CHECK(after(session, {"end", "right"}) == "5.1");
    CHECK(after(session, {"home"}) == "1.1");
}

TEST_CASE("Down finishes the frame, and up goes to the end of the one before", "[stepper]") {
    const auto combo = run_for_stepper("Combo");
    Session session{combo, nullptr};
    CHECK(after(session, {"down"}) == "1.2");
    CHECK(after(session, {"down"}) == "2.3");
    CHECK(after(session, {"up"}) == "1.2");
    CHECK(after(session, {"up"}) == "1.1");
}

TEST_CASE("Going back shows exactly what was shown on the way there", "[stepper]") {
    const auto combo = run_for_stepper("Combo");
    Session session{combo, nullptr};
    std::vector<std::string> screens;
    for (; session.at < session.timeline.last(); session.press("right"))
        screens.push_back(text_of(draw(session)));
    REQUIRE(screens.size() > 5);
    for (; !screens.empty(); screens.pop_back()) {
        session.press("left");
        CHECK(text_of(draw(session)) == screens.back());
    }
}

TEST_CASE("g goes to the frame that is typed, and refuses one that is not there", "[stepper]") {
    const auto warp = run_for_stepper("TimeWarp");
    Session session{warp, nullptr};
    CHECK(after(session, {"g", "7", "x", "enter"}) == "7.1");
    CHECK(after(session, {"g", "3", "escape"}) == "7.1");
    CHECK(after(session, {"g", "backspace", "enter"}) == "7.1");
    CHECK(after(session, {"g", "1", "1", "enter"}) == "7.1");
    CHECK(session.notice == "There is no frame 11: the run has 10 frames.");
    CHECK(after(session, {"g", "0", "enter"}) == "7.1");

    session.press("g");
    for (int i = 0; i < 30; ++i) session.press("9");
    CHECK(after(session, {"enter"}) == "7.1");
}

TEST_CASE("a finds the next allocation, and A the one before", "[stepper]") {
    const auto heartbeat = run_for_stepper("Heartbeat", {.frame_limit = 10, .dt = {0.25f}});
    Session session{heartbeat, nullptr};
    CHECK(after(session, {"a"}) == "5.1");
    CHECK(after(session, {"a"}) == "9.1");
    CHECK(after(session, {"a"}) == "9.1");
    CHECK(session.notice == "Nothing is allocated after this.");
    CHECK(after(session, {"A"}) == "5.1");
    CHECK(session.notice.empty());
}

TEST_CASE("d goes to the first divergence, then to the next, or says there is none", "[stepper]") {
    auto warp = run_for_stepper("TimeWarp");
    Session agreeing{warp, nullptr};
    CHECK(after(agreeing, {"d"}) == "1.1");
    CHECK(agreeing.notice == "No variant diverges.");

    warp.divergences = {{{trace::Aspect::lifetime, "running", true, false}, 3, 1},
                        {{trace::Aspect::lifetime, "running", true, false}, 6, 2}};
    Session diverging{warp, nullptr};
    CHECK(after(diverging, {"end", "d"}) == "3.1");
    CHECK(after(diverging, {"d"}) == "6.1");
    CHECK(after(diverging, {"d"}) == "3.1");
}

TEST_CASE("Playing goes a frame at a time, stops at the end, and starts again", "[stepper]") {
    const auto combo = run_for_stepper("Combo");
    Session session{combo, nullptr};
    session.press(" ");
    session.tick();
    session.tick();
    CHECK(place(session) == "2.3");
    session.press(" ");
    session.tick();
    CHECK(place(session) == "2.3");

    session.press(" ");
    for (int i = 0; i < 3; ++i) session.tick();
    CHECK(place(session) == "5.1");
    CHECK_FALSE(session.playing);
    CHECK(after(session, {" "}) == "1.1");
    CHECK(session.playing);
    session.press("right");
    CHECK_FALSE(session.playing);
}

TEST_CASE("The speed of play doubles and halves within bounds", "[stepper]") {
    const auto fade = run_for_stepper("Fade");
    Session session{fade, nullptr};
    session.press("+");
    CHECK(session.frame_time().count() == 125);
    for (int i = 0; i < 40; ++i) session.press("-");
    CHECK(session.frame_time().count() == 1000);
    for (int i = 0; i < 40; ++i) session.press("+");
    CHECK(session.frames_per_second == 64);
}

TEST_CASE("q closes the help before it quits the stepper", "[stepper]") {
    const auto fade = run_for_stepper("Fade");
    Session session{fade, nullptr};
    press(session, {"?", "q"});
    CHECK(session.mode == Mode::stepping);
    CHECK_FALSE(session.quitting);
    session.press("q");
    CHECK(session.quitting);
}

} // namespace tracecmp::testing::session_test
