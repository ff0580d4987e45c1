// What can be refused before anything is compiled.
#include <algorithm>

#include "tools/jobs/request.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

void check_files(const Request& request) {
    const Names files = request.files();
    const Names traces = request.named(Kind::trace);
    for (auto file = files.begin(); file != files.end(); ++file) {
        source::check_user_file(*file, std::ranges::contains(traces, *file)
                                           ? source::most_trace_mebibytes
                                           : source::most_source_mebibytes);
        const auto is_it = [&](const auto& it) { return std::filesystem::equivalent(*file, it); };
        if (std::any_of(files.begin(), file, is_it)) throw Trouble{"{} is named twice", *file};
    }
}

void check_need(const Restriction& restriction, const RunRequest& request) {
    const auto require = [&](bool is_met, std::string_view what) {
        if (!is_met) throw Trouble{"{} applies to {}, and none is named", restriction.flag, what};
    };
    // To name no operand is to name the whole catalog.
    const bool effect = request.operands.empty() || request.has(Kind::effect);
    const bool csharp_file = request.has(Kind::csharp);
    const bool cpp_file = request.has(Kind::cpp) || request.translates();
    switch (restriction.need) {
    case Need::nothing: break;
    case Need::original: require(effect || csharp_file, "an effect of the catalog"); break;
    case Need::effect_or_csharp_file:
        require(effect || csharp_file, "an effect of the catalog or a .cs file");
        break;
    case Need::csharp:
        if (request.runs_csharp()) break;
        throw Trouble{"{} applies to C#: name a .cs file, or add --csharp", restriction.flag};
    case Need::csharp_file: require(csharp_file, "a .cs file"); break;
    case Need::script_or_port: require(csharp_file || request.has_port_file(), "a .cs file"); break;
    case Need::cpp: require(effect || cpp_file, "an effect of the catalog or a .cpp file"); break;
    case Need::cpp_file: require(cpp_file, "a .cpp file"); break;
    case Need::named_cpp_file: require(request.has(Kind::cpp), "a .cpp file"); break;
    }
}

} // namespace

void RunRequest::validate() const {
    check_files(*this);
    for (const Restriction& restriction : restrictions) check_need(restriction, *this);
    if (builds.sanitize && std::ranges::contains(builds.compilers, toolchain::Compiler::clang))
        throw Trouble{"--sanitize works with GCC only: leave out clang"};
}

void LowerRequest::validate_for_lowering() const {
    const auto are_all = [&](Kind kind) { return named(kind).size() == operands.size(); };
    const bool is_one_effect = operands.size() == 1 && are_all(Kind::effect);
    if (operands.empty() || (!is_one_effect && !are_all(Kind::csharp) && !are_all(Kind::cpp)))
        throw Trouble{"lower takes one effect, or a .cs or .cpp file and any others that it needs"};
    RunRequest as_a_run{*this};
    // To lower an effect is to lower its C#, unless other variants are named.
    as_a_run.adds_original = variants.empty() && !has(Kind::cpp);
    if (!variants.empty() && !has(Kind::effect))
        throw Trouble{"--variants applies to an effect of the catalog, and none is named"};
    as_a_run.validate();
}

bool Request::has_port_file() const {
    return std::ranges::any_of(named(Kind::cpp), [](const std::string& file) {
        return subjects::cpp_outline_of(source::read_source(file)).kind ==
               subjects::CppOutline::Kind::script;
    });
}

} // namespace tracecmp::jobs
