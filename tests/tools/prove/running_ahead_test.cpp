#include "tools/prove/awaiters/running_ahead.hpp"

#include "tests/support/folder.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/subjects/lockstep.hpp"
#include "tools/subjects/variant_subject.hpp"

namespace tracecmp::testing::running_ahead_test {
namespace {

/// Fade, with awaiters of every kind that does not wait. One file serves all the cases, so that it
/// is compiled only once. Its parameters choose what is awaited, and how the alpha goes.
constexpr std::string_view fade = R"(#include "tools/entry/entry.hpp"
using namespace tracecmp::awaitable;
void go_on(Handle waiting) { waiting.resume(); }
struct Resumes : std::suspend_always { void await_suspend(Handle h) { h.resume(); } };
struct Delegates : std::suspend_always { void await_suspend(Handle h) { go_on(h); } };
struct Declines : std::suspend_always { bool await_suspend(Handle) { return false; } };
struct Transfers : std::suspend_always { Handle await_suspend(Handle h) { return h; } };
struct Queues : std::suspend_always {
    void await_suspend(Handle h) { h.promise().scheduler->wait_next_frame(); h.resume(); }
};
struct Loaded : std::suspend_always { void await_suspend(Handle h) { h.resume(); } };
Task fade(Behaviour& self, std::string with, float first, int steps, int loads) {
    for (float alpha = first; alpha >= 0.0f;) {
        if (loads-- > 0) co_await Loaded{};
        self.color = {1.0f, 1.0f, 1.0f, alpha};
        if (with == "Resumes") co_await Resumes{};
        if (with == "Delegates") co_await Delegates{};
        if (with == "Declines") co_await Declines{};
        if (with == "Transfers") co_await Transfers{};
        if (with == "Queues") co_await Queues{};
        if (with == "Ready") co_await std::suspend_never{};
        if (with == "Frame") co_await next_frame();
        for (int i = 0; i < steps; ++i) alpha -= 0.1f;
    }
}
TRACECMP_EFFECT(fade, with = "Frame", first = 1, steps = 1, loads = 0)
)";

/// What the verdict says under "Why".
std::string why(const Ran& ran) {
    REQUIRE(ran.status == 1);
    const std::size_t start = ran.out.find("Why: ");
    if (start == std::string::npos) return {};
    return ran.out.substr(start, ran.out.find('\n', start) - start);
}

TEST_CASE("An awaiter that does not wait is named, if that is why an effect diverges",
          "[awaiters][elsewhere]") {
    const Folder folder;
    folder.write("mine.cpp", fade);
    const auto compared = [&](const Words& settings, Words words = {"Fade", "mine.cpp"}) {
        words.insert(words.end(), {"--summary", "--width", "500"});
        for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
        return folder.tracecmp(words);
    };

    const Ran resumed = compared({"with=Resumes"});
    CHECK(why(resumed) ==
          "Why: Resumes::await_suspend calls resume() on the coroutine. That is an ordinary call, "
          "which runs the coroutine at once, so the co_await at line 16 does not wait. By the end "
          "of frame 1, mine.cpp has done what lowered does by frame 11. To wait, await_suspend "
          "must leave the coroutine suspended, and only arrange for it to be resumed later.");
    CHECK_FALSE(resumed.out.contains("mine.cpp:16"));

    for (const auto& [awaiter, cause] : std::map<std::string, std::string>{
             {"Delegates", "Delegates::await_suspend calls resume()"},
             {"Queues", "Queues::await_suspend calls resume()"},
             {"Declines", "Declines::await_suspend returns false"},
             {"Transfers", "Transfers::await_suspend returns the coroutine's own handle"},
             {"Ready", "suspend_never::await_ready returns true"}})
        CHECK_THAT(why(compared({"with=" + awaiter})), ContainsSubstring(cause));

    // In either order, past the frame limit, and beside an awaiter that rightly goes straight on.
    CHECK(why(compared({"with=Resumes"}, {"mine.cpp", "Fade", "--frames", "2"})) == why(resumed));
    CHECK(why(compared({"with=Resumes", "loads=3"})) == why(resumed));

    CHECK(compared({"loads=99"}).status == 0);
    // Each of these has such an awaiter too, and diverges because of its alpha. The first is not
    // ahead. The others are, but not by one step for each wait that they have skipped.
    CHECK(why(compared({"loads=99", "first=0.55"})).empty());
    CHECK(why(compared({"loads=1", "first=0.79999995"})).empty());
    CHECK(why(compared({"loads=99", "steps=2"})).empty());
    CHECK(why(compared({"loads=99", "steps=3"})).empty());
    // This one never waits because it awaits nothing.
    CHECK(why(compared({"with=Nothing"})).empty());

    const Ran endless = compared({"with=Resumes", "steps=0"});
    CHECK(endless.status == 2);
    CHECK_THAT(endless.out, ContainsSubstring("stack overflow") &&
                                ContainsSubstring("Resumes::await_suspend calls resume()"));
}

TEST_CASE("An effect's awaiters are looked at only if it is ahead", "[awaiters]") {
    const auto is_looked_at = [](const std::string& effect, const std::string& variant) {
        std::vector pair{subjects::variant_subject(catalog::find_effect("TimeWarp"), "lowered"),
                         subjects::variant_subject(catalog::find_effect(effect), variant)};
        bool has_looked = false;
        pair.back().skipped_waits = [&](const trace::Scenario&) {
            has_looked = true;
            return std::vector<subjects::SkippedWait>{};
        };
        trace::Comparison comparison = subjects::compare(pair, {});
        prove::explain_skipped_waits(comparison, pair);
        return has_looked;
    };
    CHECK_FALSE(is_looked_at("TimeWarp", "awaitable"));
    CHECK_FALSE(is_looked_at("Fade", "awaitable"));
    CHECK(is_looked_at("TimeWarp", "eager-runner"));
}

} // namespace
} // namespace tracecmp::testing::running_ahead_test
