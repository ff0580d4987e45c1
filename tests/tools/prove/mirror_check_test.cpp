#include <cstdint>

#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "lowered/runtime/effect.hpp"
#include "tests/support/program.hpp"
#include "tests/tools/catalog/random_scenario.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/csharp/host.hpp"
#include "tools/process/cache.hpp"
#include "tools/prove/mirror/mirror_check.hpp"
#include "tools/views/captions.hpp"

namespace tracecmp::testing::mirror_check_test {

using namespace lowered;
using csharp::Runtime;
using prove::check_mirror;

namespace {

enum class Mistake : std::uint8_t {
    none,
    renumbered_state,
    surplus_field,
    missing_box,
    extra_box,
    other_type,
    newer_dispose,
    quiet_reset
};

/// Boxing, lowered with one mistake that no game could see.
template <Mistake mistake> class Boxing final : public StateMachine<"<Run>d__3"> {
    static constexpr int suspended = mistake == Mistake::renumbered_state ? 2 : 1;
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float alpha = 0.0f;

public:
    explicit Boxing(MonoBehaviour* owner) : self{owner} {}

    bool MoveNext() override {
        if (state != 0 && state != suspended) return false;
        alpha = std::exchange(state, -1) == 0 ? 1.0f : alpha - 0.1f;
        if (alpha < 0.0f) return false;
        self->color.a = alpha;
        if (mistake == Mistake::other_type && current) {
            make<WaitForSeconds>(1.0f); // As large as a box, on either runtime.
        } else if (mistake != Mistake::missing_box || !current) {
            current = box(0);
        }
        if (mistake == Mistake::extra_box && alpha < 0.85f) current = box(0);
        state = suspended;
        return true;
    }
    void Dispose() override {
        if (mistake == Mistake::newer_dispose) state = -2;
    }
    void Reset() override {
        if (mistake != Mistake::quiet_reset) throw NotSupportedException{};
    }
    Object* Current() const override { return current.get(); }
    Fields fields() const override {
        Fields all{{"<>1__state", state},
                   {"<>2__current", current},
                   {"<>4__this", self},
                   {"<alpha>5__2", alpha}};
        if (mistake == Mistake::surplus_field) all.emplace_back("<spare>5__3", alpha);
        return all;
    }
};

template <Mistake mistake> std::string first_fault(Runtime runtime = Runtime::unity) {
    catalog::Effect effect = catalog::find_effect("Boxing");
    effect.lowered =
        +[](MonoBehaviour& self) -> Ref<IEnumerator> { return make<Boxing<mistake>>(&self); };
    const std::vector<std::string> faults = check_mirror(effect, {}, runtime).faults;
    return faults.empty() ? "" : faults.front();
}

} // namespace

TEST_CASE("check --csharp holds every lowered machine against Roslyn's class",
          "[csharp][elsewhere]") {
    needs_csharp();
    const bool on_dotnet = GENERATE(false, true);
    Words command{"check", "--csharp", "--format", "json"};
    if (on_dotnet) command.emplace_back("--runtime=dotnet");
    const Ran ran = tracecmp(command);
    CHECK(ran.status == 0);
    const auto effects = ran.json().at("effects");
    REQUIRE(effects.size() == catalog::effects().size());
    for (const auto& effect : effects) {
        INFO(effect.dump());
        CHECK(effect.at("ok") == true);
        // Interrupt is stopped before its last yield, in each of its four variants.
        CHECK(effect.at("not_reached").size() == (effect.at("effect") == "Interrupt" ? 4 : 0));
        CHECK(effect.at("mirror").at("steps") >= 3);
        CHECK(effect.at("mirror").at("calls") >= 9);
        CHECK(effect.at("mirror").at("exempt_steps") == (effect.at("effect") == "Misfire" ? 1 : 0));
        CHECK(effect.value("csharp_built_with", "").contains(on_dotnet ? ".NET 10" : "Mono 6.12"));
        const bool has_its_own =
            effect.at("effect") == "Spiral" || effect.at("effect") == "Typewriter";
        const std::size_t declared = has_its_own ? 2 : 1;
        CHECK(effect.at("mirror").at("declared_differences").size() == (on_dotnet ? declared : 0));
    }
}

TEST_CASE("The machines mirror Roslyn's in random scenarios too", "[csharp][elsewhere]") {
    needs_csharp();
    unsigned seed = 0;
    for (const catalog::Effect& effect : catalog::effects()) {
        for (int round = 0; round < 3; ++round) {
            const auto scenario = random_scenario(effect, ++seed);
            INFO(effect.name << ", seed " << seed << ", " << views::scenario_caption(scenario));
            const Runtime runtime = round == 0 ? Runtime::dotnet : Runtime::unity;
            const std::vector<std::string> faults = check_mirror(effect, scenario, runtime).faults;
            CAPTURE(faults);
            CHECK(faults.empty());
        }
    }
}

TEST_CASE("A faithful machine has no fault", "[csharp]") {
    needs_csharp();
    CHECK(first_fault<Mistake::none>().empty());
    CHECK(first_fault<Mistake::none>(Runtime::dotnet).empty());
}

TEST_CASE("A renumbered state is caught", "[csharp]") {
    needs_csharp();
    CHECK(first_fault<Mistake::renumbered_state>() ==
          "frame 1, Boxing: the state is 2 in lowered, and 1 in C#");
}

TEST_CASE("A surplus field is caught", "[csharp]") {
    needs_csharp();
    CHECK(first_fault<Mistake::surplus_field>() ==
          "frame 1, Boxing: the list of fields is [<>4__this, <alpha>5__2, <spare>5__3] in "
          "lowered, and [<>4__this, <alpha>5__2] in C#");
}

TEST_CASE("A missing box is caught, and so is one too many", "[csharp]") {
    needs_csharp();
    CHECK(first_fault<Mistake::missing_box>() ==
          "frame 2, Boxing: the list of new objects is [] in lowered, and [int] in C#");
    CHECK(first_fault<Mistake::extra_box>() ==
          "frame 3, Boxing: the list of new objects is [int, int] in lowered, and [int] in C#");
    CHECK(first_fault<Mistake::missing_box>(Runtime::dotnet) ==
          "frame 2, Boxing: the number of managed bytes is 0 in lowered, and 24 in C#");
    CHECK(first_fault<Mistake::extra_box>(Runtime::dotnet) ==
          "frame 3, Boxing: the number of managed bytes is 48 in lowered, and 24 in C#");
}

TEST_CASE("An object of the right size and the wrong type is caught", "[csharp]") {
    needs_csharp();
    CHECK(
        first_fault<Mistake::other_type>() ==
        "frame 2, Boxing: the list of new objects is [WaitForSeconds] in lowered, and [int] in C#");
}

TEST_CASE("A wrong Dispose and a wrong Reset are caught, although no run calls them", "[csharp]") {
    needs_csharp();
    CHECK(first_fault<Mistake::newer_dispose>() ==
          "<Run>d__3, Dispose after 0 x MoveNext: the state is -2 in lowered, and 0 in C#");
    CHECK_THAT(first_fault<Mistake::quiet_reset>(),
               ContainsSubstring("Reset") && ContainsSubstring("NotSupportedException"));
}

TEST_CASE("The C# stand-in follows every scheduling rule", "[csharp][rule][elsewhere]") {
    needs_csharp();
    const process::ScratchFolder folder;
    const Runtime runtime = GENERATE(Runtime::unity, Runtime::dotnet);
    copy(csharp::host_folder(runtime) / "UnityEngine.dll", folder.path());
    build_assembly(runtime, source_dir() / "tests/csharp/rules", folder.path() / "rules.dll",
                   {folder.path() / "UnityEngine.dll"}, csharp::Target::program);

    const process::Finished rules = process::run_to_end(
        launch_program(runtime, csharp::Job::other, folder.path() / "rules.dll"));
    INFO(rules.output);
    CHECK(rules.exit.succeeded());
    CHECK_THAT(rules.output, ContainsSubstring(" passed, 0 failed"));
    CHECK(std::stoi(rules.output) >= 30);
}

} // namespace tracecmp::testing::mirror_check_test
