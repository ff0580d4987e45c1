#include <filesystem>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/page_answer.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/names.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_unknown_effect(const std::string& operand) {
    for (const char* extension : {".cs", ".cpp", ".json"}) {
        if (std::error_code ignored; fs::exists(operand + extension, ignored)) {
            throw Trouble{"there is no effect '{0}': did you mean the file {0}{1}?", operand,
                          extension};
        }
    }
    Words known = catalog::effect_names();
    for (const Command& command : Registration::all()) {
        if (command.name.empty()) continue;
        if (command.name == operand)
            throw Trouble{"{0} is a command, so it goes first: tracecmp {0} ...", operand};
        known.push_back(command.name);
    }
    throw Trouble{"there is no effect '{}': {}", operand,
                  suggestion(operand, known, "`tracecmp list` shows them all")};
}

} // namespace

jobs::Kind kind_of(const std::string& operand) {
    const std::string extension = fs::path{operand}.extension();
    if (same_name(extension, ".cs")) return jobs::Kind::csharp;
    if (same_name(extension, ".json")) return jobs::Kind::trace;
    if (extension == ".C") return jobs::Kind::cpp; // In lower case it is C.
    for (const char* cpp : {".cpp", ".cc", ".cxx", ".c++", ".cp"}) {
        if (same_name(extension, cpp)) return jobs::Kind::cpp;
    }

    std::error_code ignored;
    const bool is_path =
        operand.contains('/') || operand.contains('.') || fs::exists(operand, ignored);
    if (!is_path || has_name(catalog::effect_names(), operand)) return jobs::Kind::effect;
    throw Trouble{"cannot read {}: {}name a .cs, .cpp or .json file", operand,
                  fs::is_directory(operand, ignored) ? "it is a directory; " : ""};
}

void read_operands(const CommandLine& line, jobs::Request& request) {
    for (const std::string& word : line.operands) request.operands.push_back({kind_of(word), word});
    for (const std::string& name : request.named(jobs::Kind::effect)) {
        if (!has_name(catalog::effect_names(), name)) refuse_unknown_effect(name);
    }
    request.restrictions = line.restrictions;
    if (PageAnswer* answer = page_answer())
        request.note_diagnostics = [answer](const std::vector<Diagnostic>& all) {
            answer->note(all);
        };
}

} // namespace tracecmp::cli
