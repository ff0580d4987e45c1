#include "tools/subjects/cpp_subject.hpp"

#include <ranges>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/process/child_run.hpp"
#include "tools/subjects/cpp_faults.hpp"
#include "tools/subjects/user_file.hpp"
#include "tools/support/names.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::subjects {
namespace {

using trace::Json;

constexpr std::size_t most_warnings_shown = 3;

/// Asks the program what its TRACECMP_EFFECT says.
Json described_effect(const toolchain::CppProgram& program, const trace::Source& source) {
    process::ChildProcess child{cpp_launch(program, {})};
    std::vector<Json> effects;
    while (const auto line =
               child.read_line({std::chrono::seconds{15}, process::effect_limits().resident_bytes}))
        effects.push_back(trace::parse_json(*line));
    if (!child.exit().succeeded()) {
        throw Trouble{"{} failed before its effect began, while its globals were being made: {}",
                      source.path, process::cause_of(child.exit())};
    }
    if (effects.empty()) {
        throw toolchain::CompileError{{source.path, 0,
                                       "nothing names the effect: end the file with a line such as "
                                       "TRACECMP_EFFECT(shake, duration, magnitude)"}};
    }
    if (effects.size() > 1)
        throw toolchain::CompileError{
            {source.path, effects[1].at("line"), "a file has one TRACECMP_EFFECT"}};
    const Json& effect = effects.front();
    if (effect.contains("mistake"))
        throw toolchain::CompileError{{source.path, effect.at("line"), effect.at("mistake")}};
    return effect;
}

class CppRun final : public process::ChildRun {
public:
    CppRun(const toolchain::CppProgram& program, trace::Source source, const Json& request)
        : ChildRun{cpp_launch(program, {process::request_file(trace::json_text(request))}),
                   source.path},
          program_{program}, source_{std::move(source)} {}

    trace::Ending finish() override {
        trace::Ending ending = ChildRun::finish();
        for (const toolchain::Diagnostic& warning :
             program_.warnings | std::views::take(most_warnings_shown))
            ending.notices.push_back(fmt::format("line {}: {}", warning.line, warning.message));
        return ending;
    }

protected:
    process::Fault explain(const process::Fault& plain) override {
        return explain_fault(plain, fault_line(), program_, source_);
    }

private:
    toolchain::CppProgram program_;
    trace::Source source_;
};

} // namespace

CppSubject cpp_subject(const std::filesystem::path& path, const CppOptions& options) {
    const trace::Source source = read_source(path);
    const toolchain::CppProgram program = toolchain::compile_cpp(source, options.sanitize);
    const Json effect = described_effect(program, source);

    const std::string function = effect.at("function");
    const std::string compiler = effect.at("compiler");
    const Json about{{"name", pascal_case(function.substr(function.rfind(':') + 1))},
                     {"source", source.text},
                     {"fallbacks", options.fallbacks},
                     {"runaway_seconds", process::runaway_time().count()},
                     {"pooled", options.frames == awaitable::Frames::pooled},
                     {"built_with", fmt::format("{}{} {}", compiler.contains("Clang") ? "" : "GCC ",
                                                compiler, program.level)}};
    const auto start = [=](const trace::Scenario& scenario) {
        Json request = trace::scenario_to_json(scenario);
        request.update(about);
        request["inspect"] = scenario.inspect;
        return std::make_unique<CppRun>(program, source, request);
    };
    const auto style = trace::from_word<trace::Style>(effect.at("style").get<std::string>());
    return {{{path.filename(), style.value(), source}, start, trace::Origin::user},
            effect.at("parameters")};
}

} // namespace tracecmp::subjects
