// Dangling references and misused locks are named with no flag, and sound code is left alone.
#include "tests/tools/subjects/program/programs.hpp"
#include "tools/source/user_file.hpp"

namespace tracecmp::testing::cpp_mistakes_test {
namespace {

using Json = nlohmann::ordered_json;

Json run_sample(const std::string& name, Words flags) {
    flags.insert(flags.begin(), {sample("programs/" + name), "--format", "json"});
    return first_variant(tracecmp(flags));
}

Json mistakes_of(const Ran& ran) { return first_variant(ran).value("mistakes", Json::array()); }

constexpr const char* late_reader =
    R"(Task read(const int& number) { std::printf("%d\n", number); co_return; }
    int main() {
        Task task = read(7);
        task.handle.resume();
        task.handle.destroy();
    })";

constexpr const char* locking = R"(#include <mutex>
    #include <shared_mutex>
    #include <thread>
    MUTEX mutex;
    SelfDestroyingTask save() {
        LOCK lock{mutex};
        co_await std::suspend_always{};
    }
    int main() {
        const std::coroutine_handle<> handle = save().handle;
        handle.resume();
        THEN;
    })";

} // namespace

TEST_CASE("One run names each kind of dangling, with its cause and its four lines",
          "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    const trace::Source source = source::read_source(sample("programs/dangling.cpp"));
    const Json variant = run_sample("dangling.cpp", {"--compiler", compiler});
    CHECK(variant["exit_status"] == 0);

    const std::vector<std::pair<std::string, std::string>> causes{
        {"by_reference", "its reference parameter `name`"},
        {"by_pointer", "its pointer parameter `count`"},
        {"by_view", "its parameter `text`, which is a view"},
        {"by_span", "its parameter `numbers`, which is a view"},
        {"captures", "its captures after the lambda has died"},
        {"captured", "its capture `mana`"},
        {"swing", "`this`"},
        {"send", "an object that `operation` refers to"},
        {"of_block", "its reference parameter `round`"},
        {"of_frame", "its parameter `word`, which is a view"},
        {"of_pool", "its reference parameter `score`"},
        {"letters", "its reference parameter `word`"},
        {"passed_on", "its reference parameter `level`"}};
    REQUIRE(variant["mistakes"].size() == causes.size());
    for (std::size_t i = 0; i < causes.size(); ++i) {
        const Json& mistake = variant["mistakes"][i];
        const auto line = [&](const char* what) { return source.line_of(causes[i].first + what); };
        CAPTURE(compiler, mistake.dump());
        CHECK(mistake["kind"] == "dangling");
        CHECK(mistake["line"] == line(" uses"));
        const std::string death =
            line(" dies") == line(" makes")
                ? fmt::format("(died at the end of that statement|was freed in \\w+ at line {})",
                              line(" dies"))
                : fmt::format("(died|was freed in \\w+) at line {}", line(" dies"));
        CHECK_THAT(mistake["text"].get<std::string>(),
                   ContainsSubstring("uses " + causes[i].second) &&
                       Catch::Matchers::Matches(
                           fmt::format(".* at line {}, and it {}[.,].* suspension at line {}, and "
                                       "it is used at line {}\\..*",
                                       line(" makes"), death, line(" waits"), line(" uses"))));
    }
}

TEST_CASE("Sound code has no mistake, and the output, sizes and counts of a plain build",
          "[programs][elsewhere]") {
    const std::string compiler = either_compiler();
    CAPTURE(compiler);
    const Json checked = run_sample("sound.cpp", {"--compiler", compiler});
    const Json plain = run_sample("sound.cpp", {"--compiler", compiler, "--opt", "0"});
    CHECK(checked.value("mistakes", Json::array()) == Json::array());
    CHECK(checked["remarks"].size() == 1); // That it has several threads.
    CHECK(checked["exit_status"] == 0);
    CHECK(log_of(checked) == log_of(plain));
    CHECK(checked["layouts"] == plain["layouts"]);
    for (const char* total : {"count", "bytes", "frees"})
        CHECK(checked["allocations"][total] == plain["allocations"][total]);
}

TEST_CASE("With --sanitize a dangling use ends the run, and is explained too",
          "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(late_reader, {"--sanitize"});
    CHECK(ran.status == 2);
    REQUIRE(mistakes_of(ran).size() == 1);
    CHECK_THAT(mistakes_of(ran)[0].dump(), ContainsSubstring("reference parameter `number`") &&
                                               ContainsSubstring("made in main at line 4"));
}

TEST_CASE("Where the sanitizer cannot start, the run says what it has not checked",
          "[programs][elsewhere]") {
    const Folder folder;
    folder.write("a.cpp", "#include \"" + sample("programs/task.hpp") + "\"\n" + late_reader);
    const Ran ran = run({"sh", "-c", R"(ulimit -v 8000000; "$0" a.cpp --format json)", program()},
                        folder.setting());
    CHECK(ran.status == 0);
    CHECK(log_of(first_variant(ran)).size() == 1);
    CHECK(mistakes_of(ran).empty());
    CHECK_THAT(first_variant(ran)["remarks"].dump(),
               ContainsSubstring("not checked for dangling references"));
}

TEST_CASE("A fault with memory that is no coroutine's is no mistake", "[programs][elsewhere]") {
    const Ran ran = run_cpp_program(R"(int main() {
            int* block = new int[2];
            volatile int past = block[2];
            delete[] block;
            delete[] block;
        })");
    CHECK(mistakes_of(ran).empty());
    CHECK_THAT(first_variant(ran)["remarks"].dump(),
               ContainsSubstring("At line 4 it reads or writes outside"));
    CHECK(first_variant(ran)["cause"] == "it aborted at a.cpp:6");
}

TEST_CASE("A promise that is read after its frame is freed is a use after free",
          "[programs][elsewhere]") {
    const Json mistakes = mistakes_of(run_cpp_program(R"(struct Result {
            struct promise_type : SelfDestroyingTask::promise_type {
                Result get_return_object() { return {this, std::coroutine_handle<promise_type>::from_promise(*this)}; }
                int value = 1;
            };
            promise_type* promise;
            std::coroutine_handle<> handle;
        };
        Result work() { co_return; }
        int main() { Result result = work(); result.handle.resume();
                     return result.promise->value * 0 + result.promise->value; })"));
    REQUIRE(mistakes.size() == 1);
    CHECK(mistakes[0]["kind"] == "use-after-free");
    CHECK(mistakes[0]["line"] == 12);
}

TEST_CASE("A mutex that another thread unlocks after a suspension is named",
          "[programs][elsewhere]") {
    const bool is_shared = GENERATE(false, true);
    const Ran ran =
        run_cpp_program(locking, {is_shared ? "-DMUTEX=std::shared_mutex" : "-DMUTEX=std::mutex",
                                  is_shared ? "-DLOCK=std::shared_lock" : "-DLOCK=std::unique_lock",
                                  "-DTHEN=std::jthread{handle}"});
    CHECK(ran.status == 0);
    REQUIRE(mistakes_of(ran).size() == 1);
    CHECK(mistakes_of(ran)[0]["kind"] == "lock");
    CHECK_THAT(
        mistakes_of(ran)[0].dump(),
        ContainsSubstring("save #1 locks a mutex at line 7, and holds it across the suspension at "
                          "line 8. It is unlocked at line 9 on another thread"));
}

TEST_CASE("What a coroutine was given by a thread that has ended is followed too",
          "[programs][elsewhere]") {
    const Json mistakes = mistakes_of(run_cpp_program(R"(#include <mutex>
        #include <thread>
        std::mutex mutex;
        SelfDestroyingTask work(const int& number, std::unique_lock<std::mutex>) { std::printf("%d", number); co_return; }
        int main() {
            std::coroutine_handle<> handle;
            std::jthread{[&] { const int own = 4; handle = work(own, std::unique_lock{mutex}).handle; }}.join();
            handle.resume();
        })"));
    REQUIRE(mistakes.size() == 2);
    CHECK_THAT(mistakes[0].dump(), ContainsSubstring("It was `own`, made in lambda at line 8"));
    CHECK_THAT(mistakes[1].dump(), ContainsSubstring("work #1 is given a locked mutex"));
}

TEST_CASE("A mutex that its thread wants again ends the run as a deadlock",
          "[programs][elsewhere]") {
    // With this limit, a run that waited for it would time the test out.
    const Ran ran = run_cpp_program(
        locking, {"-DMUTEX=std::mutex", "-DLOCK=std::unique_lock", "-DTHEN=save().handle.resume()"},
        {{"TRACECMP_FRAME_SECONDS", "10000"}});
    CHECK(ran.status == 2);
    CHECK_THAT(first_variant(ran)["cause"].dump(),
               ContainsSubstring("deadlocked at line 7") && !ContainsSubstring("TRACECMP"));
    REQUIRE(mistakes_of(ran).size() == 1);
    CHECK(mistakes_of(ran)[0]["kind"] == "lock");
    CHECK_THAT(mistakes_of(ran)[0].dump(),
               ContainsSubstring("Then save #2 wants it at line 7 on the same thread"));
}

} // namespace tracecmp::testing::cpp_mistakes_test
