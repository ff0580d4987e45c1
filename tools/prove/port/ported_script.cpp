#include "tools/prove/port/ported_script.hpp"

#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/subjects/script_runtime.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::prove {
namespace {

/// The work goes on in another thread, and its result is cached.
std::future<port::Script> start_binding(const subjects::ScriptSources& sources,
                                        csharp::Runtime runtime, csharp::Optimize optimize) {
    trace::Json request = sources.request(runtime, optimize);
    request["command"] = "port";
    const std::string host = csharp::host_folder(runtime);
    return std::async(std::launch::async, [=] {
        const auto fill = [&](const std::filesystem::path& out) {
            write_file(out / "script.json",
                       trace::json_text(csharp::ask_host(runtime, request).back()));
        };
        const auto folder =
            process::cached_folder(subjects::script_cache, {host, trace::json_text(request)}, fill);
        return port::read_script(trace::parse_json(read_file(folder / "script.json")));
    });
}

port::Entries entries_in(const trace::Json& handover) {
    port::Entries entries{handover.at("class"), handover.at("other_classes")};
    for (const trace::Json& method : handover.at("methods"))
        entries.methods.push_back({method.at("name"), method.at("parameters")});
    return entries;
}

/// That of the nearest line above which has one.
port::Place origin_of(const port::Port& port, int line) {
    for (const port::Place& place : port.origins | std::views::take(line) | std::views::reverse) {
        if (place.line != 0) return place;
    }
    return {};
}

} // namespace

PortRefused::PortRefused(const std::string& script, const std::vector<Diagnostic>& all)
    : TroubleInCode{fmt::format("{} is not ported, because {} cannot be translated; "
                                "docs/reference/translation.md lists what can",
                                script, counted(std::ssize(all), "thing")),
                    all} {}

ScriptToPort::ScriptToPort(const std::vector<std::filesystem::path>& files,
                           subjects::ScriptOptions options, bool translates)
    : path_{files.front()}, sources_{std::make_shared<subjects::ScriptSources>(files, options)} {
    const subjects::ScriptSources& sources = *sources_;
    // Unity's runtime is nearly always the one, but only compiling can tell.
    const csharp::Runtime likely = csharp::choose_runtime(options.runtime).runtime;
    if (translates) binding_ = start_binding(sources, likely, options.optimize);

    options.hands_over = true;
    options.checks_nesting = translates; // Such code can take Roslyn many seconds.
    subjects::ScriptSubject script = subjects::script_subject(files, options);
    if (translates && script.runtime != likely)
        binding_ = start_binding(sources, script.runtime, options.optimize);
    dialect_ = {.is_debug = options.optimize == csharp::Optimize::off,
                .is_newer = script.runtime == csharp::Runtime::dotnet};
    rehearsal = std::make_shared<Rehearsal>(static_cast<subjects::Subject&>(script));
}

std::vector<port::Port> ScriptToPort::translated(const std::vector<port::Variant>& variants,
                                                 const trace::Scenario& scenario) {
    const port::Entries entries = entries_in(trace::parse_json(rehearsal->handover_for(scenario)));
    if (binding_.valid()) script_ = binding_.get();
    paths_ =
        mapped(script_.files, [&](const auto& file) { return sources_->original_of(file.path); });

    std::vector<port::Port> ports;
    std::set<port::Refusal> refusals;
    for (const port::Variant variant : variants) {
        ports.push_back(translate(script_, entries, variant, dialect_));
        refusals.insert(ports.back().refusals.begin(), ports.back().refusals.end());
    }
    if (refusals.empty()) {
        rehearsal->aims = aims_of(script_, entries);
        for (const auto& [file, line] : ports.front().lines_left_out)
            rehearsal->lines_not_ported.emplace(std::filesystem::path{paths_.at(file)}.filename(),
                                                line);
        return ports;
    }
    throw PortRefused{path_.filename(), mapped(refusals, [&](const port::Refusal& refusal) {
                          const auto& [file, line, what] = refusal;
                          return Diagnostic{paths_.at(file), line, "cannot translate " + what};
                      })};
}

std::vector<subjects::CppSubject> ScriptToPort::compiled(const std::vector<port::Port>& ports,
                                                         const std::filesystem::path& folder,
                                                         subjects::CppOptions options) const {
    options.recipe.form = toolchain::Form::port;
    options.handover = rehearsal->handover();
    toolchain::compiler_for(options.recipe); // If it has to be installed, that happens only once.

    const auto compile = [&](const port::Port& port) {
        return subjects::cpp_subject(trace::Source{folder / port.file_name, port.text}, options);
    };
    auto builds = mapped(ports, [&](const port::Port& port) {
        return std::async(std::launch::async, compile, std::cref(port));
    });
    std::vector<subjects::CppSubject> subjects;
    for (std::size_t i = 0; i < ports.size(); ++i) {
        try {
            subjects.push_back(builds[i].get());
        } catch (const toolchain::CompileError& error) {
            const port::Place origin = origin_of(ports[i], error.first.line);
            throw PortRefused{
                path_.filename(),
                {{paths_.at(origin.file), origin.line,
                  "cannot translate this line: its C++ does not compile: " + error.first.message}}};
        }
    }
    return subjects;
}

std::vector<trace::Place> ScriptToPort::origins_of(const port::Port& port) const {
    return mapped(port.origins, [&](const port::Place& origin) {
        return origin.line != 0 ? trace::Place{paths_.at(origin.file), origin.line}
                                : trace::Place{};
    });
}

} // namespace tracecmp::prove
