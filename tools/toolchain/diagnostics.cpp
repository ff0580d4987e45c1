#include "tools/toolchain/diagnostics.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "tools/support/short_names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::toolchain {
namespace {

constexpr auto npos = std::string_view::npos;

/// "_Z3fibIiE4TaskT_" is "Task fib<int>(int)", and gives "fib".
std::string function_named_by(std::string_view symbol) {
    const FunctionName name = name_in_symbol(symbol.substr(0, symbol.find('.')));
    return name.function == "operator()" ? "lambda" : name.function;
}

int number_at(std::string_view text) {
    int number = 0;
    std::from_chars(text.begin(), text.end(), number);
    return number;
}

/// What follows `marker` in `line`; empty if it is not there.
std::string_view after(std::string_view line, std::string_view marker) {
    const std::size_t at = line.find(marker);
    return at == npos ? std::string_view{} : line.substr(at + marker.size());
}

std::string_view error_in(std::string_view line) {
    for (const std::string_view marker :
         {": error: static assertion failed: ", ": error: ", ": fatal error: ", ": internal "}) {
        if (const std::string_view message = after(line, marker); !message.empty()) return message;
    }
    const std::size_t at =
        std::min(line.find("undefined reference"), line.find("multiple definition"));
    return at == npos ? std::string_view{} : line.substr(at);
}

/// A state machine's jump to a resume point may not pass a declaration. GCC names that only in a
/// note, and it is the half of the error that says what to move.
std::string crossed_by_jump(std::string_view output) {
    const std::string_view variable = after(output, "crosses initialization of ");
    if (variable.empty()) return {};
    return fmt::format(", which crosses the initialization of {}",
                       variable.substr(0, variable.find('\n')));
}

/// The header in GCC's "a.hpp: No such file or directory", or in Clang's "'a.hpp' file not found".
std::string_view missing_header(std::string_view message) {
    if (message.contains("' file not found")) return split_list(message, '\'').at(1);
    const std::size_t end = message.find(": No such file or directory");
    return end == npos ? std::string_view{} : message.substr(0, end);
}

/// A folder that has the header, below the current one or below that of `source`. The search is
/// kept short, as either may be a home folder.
std::optional<std::filesystem::path> folder_with(std::string_view header,
                                                 const trace::Source& source) {
    namespace fs = std::filesystem;
    constexpr int most_entries = 20'000;
    constexpr int deepest = 4;
    for (const fs::path& top : {fs::path{"."}, "." / fs::path{source.path}.parent_path()}) {
        std::error_code error;
        if (is_regular_file(top / header, error)) return top.lexically_normal();
        fs::recursive_directory_iterator entry{top, fs::directory_options::skip_permission_denied,
                                               error};
        for (int seen = 0; entry != end(entry) && seen < most_entries;
             entry.increment(error), ++seen) {
            if (entry.depth() == deepest || entry->path().filename().string().starts_with('.'))
                entry.disable_recursion_pending();
            if (is_regular_file(entry->path() / header, error))
                return entry->path().lexically_normal();
        }
    }
    return {};
}

/// The compiler reads preprocessed text, in which a comment or a run of spaces is one space, and it
/// counts a tab or a wide letter as several columns. After any of those, its column is not ours.
bool is_true_column(std::string_view line, int column) {
    if (column < 1 || column > std::ssize(line) + 1) return false;
    const std::string_view before = line.substr(0, static_cast<std::size_t>(column) - 1);
    const std::string_view code =
        before.substr(std::min(before.find_first_not_of(' '), before.size()));
    return !code.contains("  ") && !code.contains("/*") &&
           std::ranges::all_of(code, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

/// A place past the end is in what we have added to the file, and is put at its last line.
Diagnostic place_in(const trace::Source& source, int line, int column) {
    std::string_view text;
    int reached = 0;
    for (std::string_view rest = source.text; reached < line && !rest.empty(); ++reached) {
        text = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
    }
    return {source.path, reached, "", reached == line && is_true_column(text, column) ? column : 0};
}

/// The "path:line:column:" that a message begins with, if that is in one of the user's files.
std::optional<Diagnostic> own_place(std::string_view message, const trace::Source& source,
                                    std::string_view folder) {
    namespace fs = std::filesystem;
    const std::string part = printable(fs::absolute(source.path).string());
    for (const std::string& name : {compiled_name(source), part}) {
        if (!message.starts_with(name + ':')) continue;
        const std::string_view numbers = message.substr(name.size() + 1);
        if (number_at(numbers) == 0) return std::nullopt;
        return place_in(source, number_at(numbers), number_at(after(numbers, ":")));
    }
    if (!message.starts_with(folder)) return std::nullopt;
    const std::string_view header = message.substr(folder.size());
    const int line = number_at(after(header, ":"));
    if (line == 0) return std::nullopt;
    const fs::path path = fs::path{source.path}.parent_path() / header.substr(0, header.find(':'));
    return Diagnostic{path.lexically_normal(), line};
}

} // namespace

std::string advice_on(std::string_view message, const trace::Source& source, bool takes_parts) {
    if (message.contains("undefined reference")) {
        return takes_parts
                   ? "; name the source file that defines it too, or add --link with its library"
                   : "; if a library defines it, add --link with that";
    }
    if (message.contains("cannot find -l"))
        return "; give --link the path of the library's .a or .so file";
    const std::string_view header = missing_header(message);
    if (header.empty()) return {};
    const auto folder = folder_with(header, source);
    return folder ? fmt::format("; add -I {}", folder->string())
                  : "; add -I with the folder that has it";
}

CompileError::CompileError(Diagnostic error, std::vector<Diagnostic> all, std::string said,
                           const std::string& advice)
    : TroubleInCode{error.text() + advice, std::move(all)}, first{std::move(error)},
      output{std::move(said)} {
    if (std::ranges::none_of(diagnostics, &Diagnostic::is_error)) diagnostics.push_back(first);
}

std::string compiled_name(const trace::Source& source) {
    return printable(std::filesystem::path{source.path}.filename().string());
}

int first_line_named(std::string_view text, const trace::Source& source) {
    const std::string name = compiled_name(source) + ':';
    for (std::size_t at = text.find(name); at != npos; at = text.find(name, at + 1)) {
        const bool whole_name = at == 0 || std::string_view{" /\n"}.contains(text[at - 1]);
        const int line = number_at(text.substr(at + name.size()));
        if (whole_name && line > 0) return line;
    }
    return 0;
}

Diagnostic first_error(std::string_view output, const trace::Source& source,
                       std::string_view folder) {
    const std::vector<std::string_view> lines = lines_in(output);
    int led_here = 0;
    std::string_view previous;
    for (const std::string_view line : lines) {
        if (const int named = first_line_named(line, source)) led_here = named;
        // The linker's driver only sums up. The cause is in the line before.
        const bool sums_up = line.contains("ld returned") && !previous.empty();
        std::string message{sums_up ? previous : error_in(line)};
        previous = line;
        if (message.empty()) continue;
        if (message.starts_with("jump to ")) message += crossed_by_jump(output);

        if (line.starts_with(folder)) {
            const std::string_view place = line.substr(folder.size());
            const auto beside = std::filesystem::path{source.path}.parent_path();
            return {beside / place.substr(0, place.find(':')), number_at(after(place, ":")),
                    message};
        }
        // A failed constraint says only afterwards who asked for it.
        return {source.path, led_here != 0 ? led_here : first_line_named(output, source), message};
    }
    return {
        source.path, 0,
        fmt::format("the compiler failed: {}", lines.empty() ? "it was killed" : lines.front())};
}

void refuse_machine_faults(std::string_view output, const std::filesystem::path& cache) {
    for (const std::string_view line : lines_in(output)) {
        // The words of these two errors are the user's own.
        if (line.contains("static assertion failed") || line.contains("#error")) continue;
        for (const std::string_view cause : {"No space left on device", "Disk quota exceeded",
                                             "File size limit exceeded", "File too large"}) {
            if (!line.contains(cause)) continue;
            throw Trouble{"the compiler cannot write to the cache in {}: {}; make room, or let "
                          "TRACECMP_CACHE name another folder",
                          cache.string(), cause};
        }
        if (line.contains("Killed signal terminated program") ||
            line.contains("out of memory allocating") || line.contains("virtual memory exhausted"))
            throw Trouble{"the compiler was killed, or ran out of memory: {}", line};
    }
}

std::vector<Diagnostic> diagnostics_in(std::string_view output, const trace::Source& source,
                                       std::string_view folder) {
    std::vector<Diagnostic> found;
    // For an error in a library's header. GCC says before it which of the user's lines has asked
    // for that code, and Clang in a note after it. Failing both, it is put at the #include.
    std::optional<Diagnostic> required_from;
    bool awaits_note = false;
    int included_at = 0;
    for (const std::string_view line : lines_in(output)) {
        const std::optional<Diagnostic> place = own_place(line, source, folder);
        const std::string_view warning = after(line, ": warning: ");
        const std::string_view error = warning.empty() ? error_in(line) : "";
        if (place && !warning.empty()) {
            found.push_back({place->path, place->line, std::string{warning}, place->column,
                             Diagnostic::Severity::warning});
        } else if (!error.empty()) {
            found.push_back(
                place.value_or(required_from.value_or(Diagnostic{source.path, included_at})));
            found.back().message = error;
            if (error.starts_with("jump to "))
                found.back().message += crossed_by_jump({line.begin(), output.end()});
        } else if (place && awaits_note) {
            found.back() = {place->path, place->line, found.back().message, place->column};
        } else if (place && !line.contains(": note: ")) {
            required_from = place;
        } else if (line.contains("from ") && first_line_named(line, source) != 0) {
            included_at = first_line_named(line, source);
        }
        if (place || !error.empty()) awaits_note = !place && !required_from;
        if (place && !(error.empty() && warning.empty())) required_from.reset();
    }
    return found;
}

std::vector<trace::Elision> elisions_in(std::string_view messages) {
    // a.cpp:33:1: remark: '_Z5outerv' elided in 'main' (frame_size=48, align=8) [-Rpass=coro-elide]
    std::vector<trace::Elision> elisions;
    for (const std::string_view line : lines_in(messages)) {
        const std::vector<std::string_view> parts = split_list(after(line, ": remark: "), '\'');
        if (parts.size() != 5 || parts[2] != "elided in") continue;

        trace::Elision elision{function_named_by(parts[1]), function_named_by(parts[3])};
        elision.bytes = static_cast<std::size_t>(number_at(after(parts[4], "frame_size=")));
        if (!std::ranges::contains(elisions, elision)) elisions.push_back(std::move(elision));
    }
    return elisions;
}

} // namespace tracecmp::toolchain
