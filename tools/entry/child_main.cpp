// The main() of a user's compiled file. It speaks the protocol of tools/process/child_run.hpp.
//
//   program           describes the file's TRACECMP_EFFECT lines, one reply each
//   program REQUEST   runs the first: a greeting, a line per frame, and the ending
#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "tools/entry/setup.hpp"
#include "tools/inspect/fatal_signals.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/reply.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::entry {
namespace {

using trace::Json;

/// At the commas that are outside quotes and braces.
std::vector<std::string_view> split_parameters(std::string_view list) {
    std::vector<std::string_view> items;
    std::size_t begin = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (list[i] == '"') quoted = !quoted;
        if (quoted) {
            if (list[i] == '\\') ++i;
        } else if (list[i] == '{' || list[i] == '}') {
            depth += list[i] == '{' ? 1 : -1;
        } else if (list[i] == ',' && depth == 0) {
            items.push_back(list.substr(begin, i - begin));
            begin = i + 1;
        }
    }
    if (!list.empty()) items.push_back(list.substr(begin));
    return items;
}

/// `0.5`, `{1, 0, 0}` or `"Hello"`, as --set would have it.
std::string default_text(std::string_view written) {
    if (written.starts_with('{') && written.ends_with('}'))
        return std::string{trimmed(written.substr(1, written.size() - 2))};
    const auto literal = trace::parse_json(written);
    return literal.is_string() ? literal.get<std::string>() : std::string{written};
}

bool is_identifier(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c > 127;
    });
}

/// The parameters that a TRACECMP_EFFECT names, each with its default if it has one. Throws Trouble
/// if the list is badly written, or does not suit the function.
std::vector<Setting> parameters_of(const EntryPoint::Description& effect) {
    std::vector<Setting> parameters;
    for (const std::string_view item : split_parameters(effect.parameters)) {
        const std::size_t equals = item.find('=');
        Setting parameter{std::string{trimmed(item.substr(0, equals))}};
        if (!is_identifier(parameter.name))
            throw Trouble{"write a parameter as NAME or NAME = VALUE, not '{}'", trimmed(item)};
        if (std::ranges::contains(parameters, parameter.name, &Setting::name))
            throw Trouble{"TRACECMP_EFFECT names {} twice", parameter.name};
        if (equals != std::string_view::npos)
            parameter.text = default_text(trimmed(item.substr(equals + 1)));
        parameters.push_back(std::move(parameter));
    }
    if (parameters.size() != effect.arity) {
        throw Trouble{"{} takes {} after self, but TRACECMP_EFFECT names {}", effect.function,
                      counted(static_cast<std::int64_t>(effect.arity), "parameter"),
                      parameters.size()};
    }
    return parameters;
}

void send(const Json& json) { reply(trace::json_text(json)); }

void describe(const EntryPoint::Description& effect) {
    Json json{{"function", effect.function},
              {"parameters", Json::array()},
              {"line", effect.line},
              {"style", trace::word_for(effect.style)},
              {"log_levels", EntryPoint::has_log_levels}};
    try {
        for (const Setting& parameter : parameters_of(effect))
            json["parameters"].push_back(parameter.name);
    } catch (const Trouble& trouble) {
        json["mistake"] = trouble.what();
    }
    send(json);
}

Setup::Request request_from(const Json& json, const EntryPoint& entry) {
    Setup::Request request{.scenario = trace::scenario_from_json(json),
                           .source = {.text = json.at("source")},
                           .name = json.at("name"),
                           .frames = json.at("pooled").get<bool>() ? awaitable::Frames::pooled
                                                                   : awaitable::Frames::from_heap};
    request.scenario.inspect = json.at("inspect");
    request.scenario.skips_finally_on_stop = json.at("skips_finally_on_stop");
    request.runaway_seconds = json.at("runaway_seconds");
    if (json.contains("handover")) {
        request.handover = trace::json_text(json["handover"]);
        // A port runs as far past the frame limit as its script did.
        request.scenario.frame_limit = json["handover"].at("frames");
        request.scenario.wait_limit = 0;
    }

    // A value comes from --set, or else from the file, or else from an effect of the catalog.
    request.arguments = parameters_of(entry.description);
    for (auto& [name, text] : request.arguments) {
        if (request.scenario.parameters.contains(name)) {
            text = request.scenario.parameters.at(name);
        } else if (!text && json.at("fallbacks").contains(name)) {
            text = json.at("fallbacks").at(name).get<std::string>();
        }
    }
    return request;
}

void trace_effect(const Json& request) {
    const EntryPoint& entry = *EntryPoint::all().front();
    Setup setup{request_from(request, entry)};
    const std::unique_ptr<process::Run> run = entry.start(setup);
    send({{"built_with", request.at("built_with")}});
    while (auto frame = run->next_frame()) {
        setup.complete(*frame);
        send(trace::frame_to_json(*frame));
    }
    send(trace::ending_to_json(run->finish()));
}

} // namespace

// The linker's --wrap=main starts the program here, so a file may keep a main() of its own.
int child_main(int argc, char** argv) asm("__wrap_main");

int child_main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IONBF, 0); // So that a crash loses nothing that was printed.
    inspect::report_fatal_signals();
    try {
        if (argc > 1) {
            trace_effect(trace::parse_json(read_file(argv[1])));
        } else {
            for (const EntryPoint* entry : EntryPoint::all()) describe(entry->description);
        }
    } catch (const Trouble& trouble) {
        send({{"error", trouble.what()}});
    }
    std::_Exit(EXIT_SUCCESS);
}

} // namespace tracecmp::entry
