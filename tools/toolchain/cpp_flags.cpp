#include "tools/toolchain/cpp_flags.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <nlohmann/json.hpp>
#include <wordexp.h>

#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json_shapes.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

/// The beginnings of the flags that change what a file means, each with the one that undoes it. The
/// others are left out. Most of those are about warnings, optimisation and output.
constexpr auto flags_with_meaning = std::to_array<std::string_view>({"-fcoroutines",
                                                                     "-fexceptions",
                                                                     "-fno-exceptions",
                                                                     "-frtti",
                                                                     "-fno-rtti",
                                                                     "-fpermissive",
                                                                     "-fno-permissive",
                                                                     "-fwrapv",
                                                                     "-fno-wrapv",
                                                                     "-fchar8_t",
                                                                     "-fno-char8_t",
                                                                     "-fsigned-char",
                                                                     "-funsigned-char",
                                                                     "-fshort-enums",
                                                                     "-fno-short-enums",
                                                                     "-fms-extensions",
                                                                     "-fconstexpr-depth",
                                                                     "-ftemplate-depth",
                                                                     "-march=",
                                                                     "-mavx",
                                                                     "-msse",
                                                                     "-mcx16"});

/// An entry of a compilation database: how one file is compiled.
struct CompileCommand {
    std::string directory;
    std::string file;
    /// An entry has one of these two.
    std::string command;
    Words arguments;
};

void keys_of(trace::Is<CompileCommand> auto& it, auto key) {
    key("directory", it.directory);
    key("file", it.file);
    key("command", it.command);
    key("arguments", it.arguments);
}

/// As a shell would split it, but nothing in it is run.
Words shell_words(const std::string& command) {
    wordexp_t words{};
    if (wordexp(command.c_str(), &words, WRDE_NOCMD) != 0)
        throw Trouble{"this is more than a compiler and its flags: {}", command};
    const std::span list{words.we_wordv, words.we_wordc};
    Words copies{list.begin(), list.end()};
    wordfree(&words);
    return copies;
}

CppFlags flags_in(const CompileCommand& entry) {
    const Words words = entry.arguments.empty() ? shell_words(entry.command) : entry.arguments;
    const fs::path directory = entry.directory;
    CppFlags flags;
    for (auto word = words.begin(); word != words.end(); ++word) {
        // A value is either joined to its flag, or is the next word.
        const auto value_of = [&](std::string_view flag) -> std::optional<std::string> {
            if (!word->starts_with(flag)) return {};
            if (*word == flag && word + 1 != words.end()) return *++word;
            return word->substr(flag.size());
        };
        if (value_of("-Xclang")) continue; // Its value is for Clang's insides.
        if (const auto folder = value_of("-I")) {
            flags.include_folders.push_back(directory / *folder);
        } else if (const auto system = value_of("-isystem")) {
            flags.system_folders.push_back(directory / *system);
        } else if (const auto quoted = value_of("-iquote")) {
            flags.quote_folders.push_back(directory / *quoted);
        } else if (const auto header = value_of("-include")) {
            const bool is_beside = exists(directory / *header);
            append(flags.others,
                   Words{"-include", is_beside ? (directory / *header).string() : *header});
        } else if (const auto defined = value_of("-D")) {
            flags.others.push_back("-D" + *defined);
        } else if (const auto undefined = value_of("-U")) {
            flags.others.push_back("-U" + *undefined);
        } else if (const auto standard = value_of("-std=")) {
            flags.standard = *standard;
        } else if (std::ranges::any_of(flags_with_meaning,
                                       [&](auto flag) { return word->starts_with(flag); })) {
            flags.others.push_back(*word);
        }
    }
    return flags;
}

CppFlags flags_in_database(const fs::path& database, const fs::path& file) {
    const std::string text = read_file(database);
    try {
        const trace::Json json = trace::parse_json(text);
        if (json.is_discarded()) throw Trouble{"it is not JSON"};
        for (CompileCommand& entry : trace::loaded<std::vector<CompileCommand>>(json)) {
            entry.directory = absolute(database).parent_path() / entry.directory;
            if (std::error_code ignored;
                equivalent(fs::path{entry.directory} / entry.file, file, ignored))
                return flags_in(entry);
        }
    } catch (const Trouble& trouble) {
        throw Trouble{"cannot read the compilation database {}: {}", database.string(),
                      trouble.what()};
    }
    throw Trouble{"{} has no command for {}: add the file to a target and run CMake again, or "
                  "give its flags with -I and -D",
                  database.string(), file.string()};
}

bool is_path(const std::string& library) {
    const fs::path extension = fs::path{library}.extension();
    return library.contains('/') || library.contains(".so.") || extension == ".a" ||
           extension == ".so" || extension == ".o";
}

} // namespace

Words operator+(Words first, const Words& second) {
    append(first, second);
    return first;
}

fs::path database_file(const fs::path& database) {
    std::error_code ignored;
    if (!is_directory(database, ignored)) return database;
    if (fs::path file = database / "compile_commands.json"; exists(file, ignored)) return file;
    throw Trouble{"there is no compile_commands.json in {}: CMake writes one if it is given "
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  database.string()};
}

CppFlags CppFlags::for_file(const fs::path& file) const {
    if (!database) return *this;
    const CppFlags listed = flags_in_database(database_file(*database), file);
    CppFlags all = *this;
    all.database.reset();
    // The first folder that has a header wins, and the last definition of a macro.
    append(all.quote_folders, listed.quote_folders);
    append(all.include_folders, listed.include_folders);
    append(all.system_folders, listed.system_folders);
    all.others = listed.others + others;
    if (standard.empty()) all.standard = listed.standard;
    return all;
}

Words CppFlags::for_compiler() const {
    Words words;
    for (const fs::path& folder : quote_folders) append(words, Words{"-iquote", folder});
    for (const fs::path& folder : include_folders) append(words, Words{"-I", folder});
    for (const fs::path& folder : system_folders) append(words, Words{"-isystem", folder});
    return words + others;
}

Words CppFlags::for_linker() const {
    // In a group, the libraries may need one another in any order.
    Words words{"-Wl,--start-group"};
    for (const std::string& library : libraries) {
        if (!is_path(library)) {
            words.push_back("-l" + library);
            continue;
        }
        const fs::path file = fs::absolute(library);
        if (std::error_code ignored; !is_regular_file(file, ignored))
            throw Trouble{"there is no library {}: build it first, or mend its path", library};
        append(words, Words{file, "-Xlinker", "-rpath", "-Xlinker", file.parent_path()});
    }
    return words + Words{"-Wl,--end-group"};
}

std::vector<fs::path> CppFlags::library_files() const {
    return mapped(libraries | std::views::filter(is_path),
                  [](const std::string& library) { return fs::absolute(library); });
}

} // namespace tracecmp::toolchain
