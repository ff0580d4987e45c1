// Which files can be run by themselves, and which other files each of those needs.
#include <algorithm>
#include <functional>
#include <set>

#include "tools/jobs/each.hpp"
#include "tools/jobs/operands.hpp"
#include "tools/source/lexer.hpp"
#include "tools/source/script_outline.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

namespace fs = std::filesystem;

/// A file as its text shows it.
struct Glance {
    Unit unit;
    /// Whether other files may be compiled with it.
    bool takes_helpers = false;
    /// Whether it may be compiled with another.
    bool may_help = false;
    // Of C#:
    source::ScriptOutline outline;
    std::set<std::string> words;

    [[nodiscard]] fs::path path() const { return fs::weakly_canonical(fs::absolute(name())); }
    [[nodiscard]] const std::string& name() const { return unit.operand.name; }
};

void glance_at_cpp(Glance& file, RunRequest request) {
    request.operands = {file.unit.operand};
    file.unit.has_main = file.unit.is_program = !cpp_files_with_main(request).empty();
    file.takes_helpers = file.unit.is_program;
    file.may_help =
        !file.unit.is_program &&
        subjects::cpp_outline_of(source::read_source(file.name()), request.builds.flags).kind ==
            subjects::CppOutline::Kind::other;
}

void glance_at_csharp(Glance& file) {
    const source::ScriptOutline& outline = file.outline = source::outline_of(file.name());
    file.unit.has_main = outline.is_program();
    file.unit.is_program = outline.is_program() ||
                           (outline.has_yield && !outline.has_coroutine && !outline.uses_unity);
    file.takes_helpers = true;
    file.may_help = !outline.is_program() && !outline.is_pasted();
    const std::string text = source::read_source(file.name()).text;
    for (const source::Token& token : source::code_tokens(text, source::Language::csharp)) {
        if (token.kind == source::Token::Kind::word) file.words.emplace(token.text);
    }
}

Glance glance_at(const Operand& operand, const RunRequest& request) {
    Glance file{.unit = {operand}};
    try {
        if (operand.kind == Kind::cpp) glance_at_cpp(file, request);
        if (operand.kind == Kind::csharp) glance_at_csharp(file);
        if (operand.kind == Kind::trace)
            file.unit.is_program = SavedTraces{{operand.name}}.is_program(operand.name);
    } catch (const Trouble&) {
        return {.unit = {operand}}; // It then stands alone, and its own run says what is wrong.
    }
    return file;
}

/// Only the linker knows what a C++ program needs, so it gets every part.
bool needs(const Glance& file, const Glance& other) {
    if (other.unit.operand.kind != file.unit.operand.kind || !other.may_help) return false;
    if (file.unit.operand.kind == Kind::cpp) return true;
    const source::DeclaredNames& declared = other.outline.declared;
    const auto is_named = [&](const std::string& name) {
        return file.words.contains(name) ||
               (name.ends_with("Attribute") &&
                file.words.contains(name.substr(0, name.rfind("Attribute"))));
    };
    return declared.has_global_using || std::ranges::any_of(declared.types, is_named) ||
           std::ranges::any_of(declared.extension_methods, is_named);
}

/// Two versions of one file cannot be compiled together.
bool are_versions(const Glance& a, const Glance& b) {
    return a.path().filename() == b.path().filename() ||
           std::ranges::find_first_of(a.outline.types, b.outline.types) != a.outline.types.end();
}

/// Those that `file` needs, directly or through one another. Of several versions of a helper, it
/// gets the one whose path begins most like its own.
std::vector<Operand> helpers_of(const Glance& file, std::vector<Glance> others) {
    const auto nearness = [path = file.path()](const Glance& other) {
        return std::distance(path.begin(), std::ranges::mismatch(path, other.path()).in1);
    };
    std::ranges::stable_sort(others, std::greater{}, nearness);
    std::vector<Glance> taken{file};
    std::vector<Operand> helpers;
    for (std::size_t next = 0; next < taken.size(); ++next) {
        for (const Glance& other : others) {
            if (!needs(taken[next], other) ||
                std::ranges::any_of(taken, std::bind_front(are_versions, std::cref(other))))
                continue;
            taken.push_back(other);
            helpers.push_back(other.unit.operand);
        }
    }
    return helpers;
}

/// Such a script is worth a page even if another script uses it.
bool has_own_coroutine(const source::ScriptOutline& outline) {
    return outline.declared.bases.contains("MonoBehaviour") &&
           (outline.has_yield || outline.is_async);
}

} // namespace

std::vector<Unit> units_of(const RunRequest& request) {
    std::vector<Glance> files =
        mapped(request.operands, [&](const Operand& it) { return glance_at(it, request); });
    std::set<std::string> needed;
    for (Glance& file : files) {
        if (file.takes_helpers) file.unit.helpers = helpers_of(file, files);
        for (const Operand& helper : file.unit.helpers) needed.insert(helper.name);
    }
    for (Glance& file : files)
        file.unit.is_helper = needed.contains(file.name()) && !has_own_coroutine(file.outline);
    return mapped(files, &Glance::unit);
}

} // namespace tracecmp::jobs
