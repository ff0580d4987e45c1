#include "tools/serve/room/queue.hpp"

#include <atomic>
#include <list>
#include <semaphore>
#include <thread>

#include "tests/support/folder.hpp"
#include "tools/serve/room/refusal.hpp"
#include "tools/serve/room/runner.hpp"

namespace tracecmp::testing::queue_test {
namespace {

using serve::FairQueue;

/// A queue whose jobs run until the test ends them, so that nothing depends on timing.
class Room {
public:
    explicit Room(std::size_t cores, std::size_t most_waiting = 8) : queue{cores, most_waiting} {}
    ~Room() {
        for (Job& job : jobs_) job.may_end.release();
    }
    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;

    /// It returns once the job runs, waits, or is refused.
    void submit(const std::string& lane, const std::string& name) {
        const auto in_queue = [&] { return queue.load().running + queue.load().waiting; };
        const std::size_t before = in_queue();
        const Words refused_before = with_state(State::refused);
        Job& job = jobs_.emplace_back(name);
        job.thread = std::jthread{[this, lane, &job] {
            try {
                queue.run_in_turn(lane, [&] {
                    job.state = State::running;
                    job.may_end.acquire();
                });
                job.state = State::done;
            } catch (const serve::Refusal& refusal) {
                job.why = refusal.why;
                job.state = State::refused;
            }
        }};
        while (in_queue() == before && with_state(State::refused) == refused_before)
            std::this_thread::yield();
    }

    void end(const std::string& name) {
        find(name).may_end.release();
        find(name).thread.join();
    }

    Words running() {
        while (with_state(State::running).size() != queue.load().running) std::this_thread::yield();
        return with_state(State::running);
    }

    serve::Why refusal_of(const std::string& name) {
        end(name);
        REQUIRE(find(name).state == State::refused);
        return find(name).why;
    }

    FairQueue queue;

private:
    enum class State : std::uint8_t { waiting, running, done, refused };
    struct Job {
        std::string name;
        std::atomic<State> state = State::waiting;
        serve::Why why = serve::Why::malformed;
        std::counting_semaphore<2> may_end{0};
        std::jthread thread;
    };

    Job& find(const std::string& name) { return *std::ranges::find(jobs_, name, &Job::name); }

    Words with_state(State state) {
        Words names;
        for (const Job& job : jobs_) {
            if (job.state == state) names.push_back(job.name);
        }
        return names;
    }

    std::list<Job> jobs_;
};

TEST_CASE("An attendee gets one core at most, and a newer run takes the place of a waiting one",
          "[serve]") {
    Room room{2};
    room.submit("ada", "endless");
    room.submit("ada", "second");
    CHECK(room.running() == Words{"endless"});
    room.submit("bob", "bob's");
    room.submit("eve", "eve's");
    room.submit("ada", "third");
    CHECK(room.refusal_of("second") == serve::Why::conflict);
    CHECK(room.queue.place_of("ada") == 1);
    CHECK(room.queue.place_of("bob") == 0);
    CHECK(room.queue.place_of("eve") == 2);
    CHECK(room.queue.place_of("nobody") == std::nullopt);

    room.end("bob's");
    CHECK(room.running() == Words{"endless", "eve's"});
    room.end("endless");
    CHECK(room.running() == Words{"eve's", "third"});
}

TEST_CASE("A flood with the class's key takes turns with the attendees, and is refused first",
          "[serve]") {
    Room room{1, 3};
    for (const char* name : {"a", "b", "c", "d", "too many"})
        room.submit(FairQueue::shared_lane, name);
    CHECK(room.refusal_of("too many") == serve::Why::busy);
    for (const char* name : {"ada", "bob", "eve", "late"}) room.submit(name, name);
    CHECK(room.refusal_of("late") == serve::Why::busy);

    for (const char* name : {"a", "b", "ada", "bob", "eve", "c", "d"}) {
        REQUIRE(room.running() == Words{name});
        room.end(name);
    }
}

TEST_CASE("A withdrawn job never runs, and a job that throws gives its core back", "[serve]") {
    Room room{1};
    CHECK_THROWS_AS(room.queue.run_in_turn("ada", [] { throw Trouble{"no sandbox"}; }), Trouble);
    room.submit("ada", "first");
    room.submit("bob", "second");
    room.queue.withdraw("bob");
    CHECK(room.refusal_of("second") == serve::Why::conflict);
    CHECK(room.running() == Words{"first"});
}

TEST_CASE("Only the very same job is answered from the cache, and none that met trouble",
          "[serve]") {
    const Folder folder;
    int runs = 0;
    const auto sandbox = [&](const jobs::SandboxJob& job) {
        jobs::SandboxResult result{1, std::to_string(++runs), "warning"};
        if (job.arguments.front() == "endless") result.cap = process::Cap::time;
        if (job.arguments.front() == "killed") result.status = 2;
        return result;
    };
    // With one slot, every job has the hash of every other.
    serve::Runner runner{sandbox, serve::ResultCache{folder / "", 1}, 1};
    const jobs::SandboxJob job{{{"a.cpp", "1"}}, {"a.cpp"}};

    CHECK_FALSE(runner.run("ada", job).was_cached);
    const serve::Ran again = runner.run("bob", job);
    CHECK(again.was_cached);
    CHECK(std::tuple{again.status, again.out, again.err} == std::tuple{1, "1", "warning"});
    CHECK(runner.run("bob", {{{"a.cpp", "2"}}, {"a.cpp"}}).out == "2");
    CHECK(runner.run("bob", {{{"a.cpp", "2"}}, {"a.cpp", "--strict"}}).out == "3");
    CHECK(runner.run("bob", {{}, {"endless"}}).out == "4");
    CHECK(runner.run("bob", {{}, {"endless"}}).out == "5");
    CHECK(runner.run("bob", {{}, {"killed"}}).out == "6");
    CHECK(runner.run("bob", {{}, {"killed"}}).out == "7");
}

} // namespace
} // namespace tracecmp::testing::queue_test
