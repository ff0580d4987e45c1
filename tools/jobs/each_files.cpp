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
struct FileFacts {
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

void add_cpp_facts(FileFacts& file, RunRequest request) {
    request.operands = {file.unit.operand};
    file.unit.has_main = file.unit.is_program = !cpp_files_with_main(request).empty();
    file.takes_helpers = file.unit.is_program;
    file.may_help =
        !file.unit.is_program &&
        subjects::cpp_outline_of(source::read_source(file.name()), request.builds.flags).kind ==
            subjects::CppOutline::Kind::other;
}

void add_csharp_facts(FileFacts& file) {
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

FileFacts facts_of(const Operand& operand, const RunRequest& request) {
    FileFacts file{.unit = {operand}};
    try {
        if (operand.kind == Kind::cpp) add_cpp_facts(file, request);
        if (operand.kind == Kind::csharp) add_csharp_facts(file);
        if (operand.kind == Kind::trace)
            file.unit.is_program = SavedTraces{{operand.name}}.is_program(operand.name);
    } catch (const Trouble&) {
        return {.unit = {operand}}; // It then stands alone, and its own run says what is wrong.
    }
    return file;
}

/// Only the linker knows what a C++ program needs, so it gets every part.
bool needs(const FileFacts& file, const FileFacts& other) {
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
bool are_versions(const FileFacts& a, const FileFacts& b) {
    return a.path().filename() == b.path().filename() ||
           std::ranges::find_first_of(a.outline.types, b.outline.types) != a.outline.types.end();
}

/// Those that `file` needs, directly or through one another. Of several versions of a helper, it
/// gets the one whose path begins most like its own.
std::vector<Operand> helpers_of(const FileFacts& file, std::vector<FileFacts> others) {
    const auto nearness = [path = file.path()](const FileFacts& other) {
        return std::distance(path.begin(), std::ranges::mismatch(path, other.path()).in1);
    };
    std::ranges::stable_sort(others, std::greater{}, nearness);
    std::vector<FileFacts> taken{file};
    std::vector<Operand> helpers;
    for (std::size_t next = 0; next < taken.size(); ++next) {
        for (const FileFacts& other : others) {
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
    std::vector<FileFacts> files =
        mapped(request.operands, [&](const Operand& it) { return facts_of(it, request); });
    std::set<std::string> needed;
    for (FileFacts& file : files) {
        if (file.takes_helpers) file.unit.helpers = helpers_of(file, files);
        for (const Operand& helper : file.unit.helpers) needed.insert(helper.name);
    }
    for (FileFacts& file : files)
        file.unit.is_helper = needed.contains(file.name()) && !has_own_coroutine(file.outline);
    return mapped(files, &FileFacts::unit);
}

} // namespace tracecmp::jobs
