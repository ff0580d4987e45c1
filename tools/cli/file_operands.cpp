#include "tools/cli/file_operands.hpp"

#include <algorithm>
#include <filesystem>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/builds.hpp"
#include "tools/cli/csharp_flags.hpp"
#include "tools/cli/effect_operands.hpp"
#include "tools/cli/port_operands.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/pasted_code.hpp"
#include "tools/support/names.hpp"
#include "tools/support/tell.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {

namespace fs = std::filesystem;

OperandKind kind_of(const std::string& operand) {
    const std::string extension = fs::path{operand}.extension();
    if (same_name(extension, ".cs")) return OperandKind::script;
    if (same_name(extension, ".json")) return OperandKind::trace;
    for (const char* cpp : {".cpp", ".cc", ".cxx"}) {
        if (same_name(extension, cpp)) return OperandKind::cpp;
    }

    const auto is_it = [&](const std::string& effect) { return same_name(effect, operand); };
    std::error_code ignored;
    const bool is_path =
        operand.contains('/') || operand.contains('.') || fs::exists(operand, ignored);
    if (!is_path || std::ranges::any_of(catalog::effect_names(), is_it)) return OperandKind::effect;
    throw Trouble{"cannot read {}: {}name a .cs, .cpp or .json file", operand,
                  fs::is_directory(operand, ignored) ? "it is a directory; " : ""};
}

std::vector<std::string> operands_of_kind(const Invocation& invocation, OperandKind kind) {
    std::vector<std::string> operands = invocation.operands;
    std::erase_if(operands, [&](const std::string& operand) { return kind_of(operand) != kind; });
    return operands;
}

std::vector<std::string> file_operands(const Invocation& invocation) {
    std::vector<std::string> files = invocation.operands;
    std::erase_if(
        files, [](const std::string& operand) { return kind_of(operand) == OperandKind::effect; });
    for (const std::string& version : invocation.values("--vs")) {
        if (kind_of(version) != OperandKind::script)
            throw Trouble{"--vs takes a .cs file, not {}", version};
        files.push_back(version);
    }
    return files;
}

bool runs_csharp(const Invocation& invocation) {
    const auto is_csharp = [](const std::string& name) { return same_name(name, "csharp"); };
    return !operands_of_kind(invocation, OperandKind::script).empty() ||
           std::ranges::any_of(requested_variants(invocation, {}), is_csharp);
}

void tell_if_pasted(const std::string& file) {
    if (const source::ScriptOutline outline = source::outline_of(file); outline.is_pasted())
        tell(fmt::format("{}: {}", fs::path{file}.filename().string(),
                         subjects::what_is_assumed(outline)));
}

Flags file_flags() {
    return {{"--coroutine", "NAME", "Which coroutine of a .cs file to start."},
            {"--press", "KEY@FRAMES",
             "Press a key for a .cs file in those frames, as in f@3,6. May be repeated."},
            {"--call", "METHOD[@FRAME]",
             "Call a method of a .cs file in that frame, or in frame 1. May be repeated."},
            {"--follow-update", "",
             "Go on after a script's last coroutine, for as long as it has an Update."},
            {"--vs", "FILE.cs",
             "A second version of the script, to compare it with. One whose class has the same "
             "name needs no flag."},
            {"--sanitize", "",
             "Compile .cpp files with AddressSanitizer and UBSan, to find dangling references."}};
}

void check_file_operands(const Invocation& invocation) {
    const std::vector<std::string> files = file_operands(invocation);
    for (auto file = files.begin(); file != files.end(); ++file) {
        source::check_user_file(*file, kind_of(*file) == OperandKind::trace
                                           ? source::most_trace_mebibytes
                                           : source::most_source_mebibytes);
        const auto is_it = [&](const std::string& other) { return fs::equivalent(*file, other); };
        if (std::any_of(files.begin(), file, is_it)) throw Trouble{"{} is named twice", *file};
    }

    const auto needs = [&](const std::string& flag, OperandKind kind, std::string_view what) {
        if (invocation.has(flag) && operands_of_kind(invocation, kind).empty())
            throw Trouble{"{} applies to {}, and none is named", flag, what};
    };
    for (const char* flag : {"--coroutine", "--vs", "--project", "--from"})
        needs(flag, OperandKind::script, "a .cs file");
    for (const char* flag : {"--press", "--call", "--follow-update"}) {
        if (invocation.has(flag) && !has_port_file(invocation))
            needs(flag, OperandKind::script, "a .cs file");
    }
    if (!asks_for_ports(invocation)) needs("--sanitize", OperandKind::cpp, "a .cpp file");
    if (csharp_options_from(invocation).runtime && !runs_csharp(invocation))
        throw Trouble{"--runtime applies to C#: name a .cs file, or add --csharp"};
    builds_from(invocation);
    if (files.empty() || asks_for_ports(invocation)) return;
    if (operands_of_kind(invocation, OperandKind::effect).empty()) {
        needs("--compiler", OperandKind::cpp, "an effect of the catalog or a .cpp file");
        needs("--opt", OperandKind::cpp, "an effect of the catalog or a .cpp file");
    }
    needs("--variants", OperandKind::effect, "an effect of the catalog or a .cs file");
    if (operands_of_kind(invocation, OperandKind::script).empty()) {
        needs("--csharp", OperandKind::effect, "an effect of the catalog");
        needs("--csharp-debug", OperandKind::effect, "an effect of the catalog or a .cs file");
    }
}

} // namespace tracecmp::cli
