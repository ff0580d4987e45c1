#include "tools/serve/room/door.hpp"

#include <algorithm>
#include <filesystem>

#include "tools/serve/room/limits.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::serve {
namespace {

constexpr std::string_view source_extensions = " .cpp .cc .cxx .hpp .hh .h .cs .json ";

/// They install, write, wait for keys or measure this machine. Any other first word may be an
/// effect, so this cannot list what is allowed. A test fails if the help gains a command.
constexpr std::string_view commands_for_a_terminal =
    " bench completion doctor new report serve step workshop ";

/// What follows a flag.
enum class Takes : std::uint8_t { nothing, word, file, place };

/// A flag that is not here is refused, so a new one stays out until someone has thought about it.
const std::map<std::string, Takes>& allowed_flags() {
    static const auto flags = [] {
        std::map<std::string, Takes> all{{"--vs", Takes::file},
                                         {"-I", Takes::place},
                                         {"-o", Takes::place},
                                         {"--output", Takes::place}};
        for (const char* name :
             {"--csharp", "--csharp-debug", "--follow-update", "--gcc", "--help", "-h", "--layout",
              "--library-coroutines", "--machines", "--passes", "--pooled", "--protocol",
              "--sanitize", "--sparse", "--strict", "--summary", "--version"})
            all[name] = Takes::nothing;
        for (const char* name :
             {"--call",      "--color",    "--compiler", "--coroutine", "-D",
              "--dt",        "--format",   "--frames",   "--ignore",    "--max-allocations",
              "--max-bytes", "--opt",      "--pass",     "--press",     "--runtime",
              "--seed",      "--set",      "--std",      "--stop-at",   "--time-scale",
              "--tolerance", "--variants", "--width"})
            all[name] = Takes::word;
        return all;
    }();
    return flags;
}

/// Short enough to quote in a refusal.
std::string excerpt(std::string_view text) {
    constexpr std::size_t most = 60;
    return fmt::format("'{}{}'", printable(text.substr(0, most)), text.size() > most ? "..." : "");
}

bool is_plain_name(std::string_view name) {
    constexpr std::string_view unwelcome = R"(<>:"\|?*)";
    // A compiler reads @NAME as a file of flags.
    constexpr std::string_view unwelcome_first = ".-@ ";
    constexpr std::string_view devices_of_windows = " aux con nul prn com1 com2 lpt1 ";
    if (has_word(devices_of_windows, in_lower_case(name.substr(0, name.find('.'))))) return false;
    return !name.empty() && printable(name) == name && !unwelcome_first.contains(name.front()) &&
           !name.ends_with(' ') && !name.ends_with('.') &&
           name.find_first_of(unwelcome) == std::string_view::npos;
}

/// A file or a folder, from the job's own.
void check_place(std::string_view path) {
    const std::vector<std::string_view> parts = split_list(path, '/');
    if (path.size() > limits::path_bytes || parts.size() > limits::path_parts) {
        throw Refusal{Why::malformed, "{} is too long: a path has at most {} bytes and {} parts",
                      excerpt(path), limits::path_bytes, limits::path_parts};
    }
    if (!std::ranges::all_of(std::views::split(path, '/'),
                             [](const auto& it) { return is_plain_name(std::string_view{it}); }) ||
        path.empty()) {
        throw Refusal{
            Why::malformed,
            R"({} is no name for a file here. A path is relative, no part of it begins )"
            R"(with one of . - @, it has none of < > : " \ | ? *, and Windows must allow it)",
            excerpt(path)};
    }
}

bool has_source_extension(std::string_view path) {
    const std::string extension = in_lower_case(std::filesystem::path{path}.extension().native());
    return !extension.contains(' ') && has_word(source_extensions, extension);
}

/// As a shell completes it: "./Door.cs", "ported/".
std::string_view without_completion(std::string_view path) {
    if (path.starts_with("./")) path.remove_prefix(2);
    if (path.ends_with('/')) path.remove_suffix(1);
    return path;
}

void check_value(Takes takes, std::string_view value) {
    if (takes == Takes::file) check_path(without_completion(value));
    if (takes == Takes::place && value != ".") check_place(without_completion(value));
}

Takes look_up_flag(const std::string& name) {
    const auto flag = allowed_flags().find(name);
    if (flag != allowed_flags().end()) return flag->second;
    throw Refusal{Why::malformed, "the server does not take the flag {}: {}", excerpt(name),
                  suggestion(name, mapped(allowed_flags(), [](const auto& it) { return it.first; }),
                             "it takes only those that need nothing but your own files")};
}

/// Checks the flag at `at`, and leaves `at` on the last word of it.
void check_flag(const std::vector<std::string>& arguments, std::size_t& at) {
    // A value may be in the same word: --seed=2, -DSTEPS=2.
    const std::string& word = arguments[at];
    const bool is_long = word.starts_with("--");
    const std::string name = word.substr(0, is_long ? word.find('=') : 2);
    const Takes takes = look_up_flag(name);
    const std::string rest = word.substr(name.size());
    if (takes == Takes::nothing) {
        if (!rest.empty()) throw Refusal{Why::malformed, "{} takes no value", name};
    } else if (!rest.empty()) {
        if (rest == "=") throw Refusal{Why::malformed, "{} needs a value", name};
        check_value(takes, rest.substr(is_long ? 1 : 0));
    } else if (at + 1 == arguments.size() || arguments[at + 1].starts_with("--")) {
        throw Refusal{Why::malformed, "{} needs a value", name};
    } else {
        check_value(takes, arguments[++at]);
    }
}

void check_sizes(const std::vector<std::string>& arguments) {
    if (arguments.size() > limits::arguments)
        throw Refusal{Why::too_large, "a command has at most {} arguments", limits::arguments};
    for (const std::string& word : arguments) {
        if (word.size() > limits::argument_bytes) {
            throw Refusal{Why::too_large, "{} is too long: an argument has at most {} bytes",
                          excerpt(word), limits::argument_bytes};
        }
        if (word.contains('\0'))
            throw Refusal{Why::malformed, "{} has a NUL character", excerpt(word)};
    }
}

} // namespace

void check_path(std::string_view path) {
    check_place(path);
    if (!has_source_extension(path)) {
        throw Refusal{Why::malformed, "{} is no source file: its name must end in one of {}",
                      excerpt(path), trimmed(source_extensions)};
    }
    for (const std::filesystem::path& folder : std::filesystem::path{path}.parent_path()) {
        if (has_source_extension(folder.native()))
            throw Refusal{Why::malformed, "{} has a folder that is named as a file", excerpt(path)};
    }
}

bool is_valid_path(std::string_view path) {
    return passes([&] { check_path(path); });
}

void check_file(std::string_view path, std::string_view text) {
    check_path(path);
    if (text.size() > limits::file_bytes) {
        throw Refusal{Why::too_large, "{} is too large: a file has at most {} KiB", excerpt(path),
                      limits::file_bytes / limits::kibibyte};
    }
    if (source::is_binary(text))
        throw Refusal{Why::malformed, "{} is not text: it has a NUL, or many control characters",
                      excerpt(path)};
}

void check_arguments(const std::vector<std::string>& arguments) {
    check_sizes(arguments);
    if (arguments.empty())
        throw Refusal{Why::malformed, "there is nothing to run: name an effect or a file in args"};
    if (has_word(commands_for_a_terminal, arguments.front())) {
        throw Refusal{Why::malformed,
                      "the server does not run `tracecmp {}`. It runs a comparison, lower, port, "
                      "show, check and list",
                      arguments.front()};
    }
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string& word = arguments[at];
        if (word.starts_with('-'))
            check_flag(arguments, at);
        else // The name of a command or of an effect passes as a place too.
            check_place(without_completion(word));
    }
}

Submission admit(std::string_view request_body) {
    auto submission =
        read_request<Submission>(request_body, R"({"files": {NAME: TEXT}, "args": [WORD]})");
    if (submission.files.size() > limits::job_files)
        throw Refusal{Why::too_large, "a job has at most {} files", limits::job_files};
    for (const auto& [path, text] : submission.files) check_file(path, text);
    check_arguments(submission.args);
    return submission;
}

} // namespace tracecmp::serve
