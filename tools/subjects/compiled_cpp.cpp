#include "tools/subjects/compiled_cpp.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <nlohmann/json.hpp>

#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::subjects {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr std::string_view address_error = "ERROR: AddressSanitizer: ";

constexpr auto plain_words = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"stack-use-after-return", "a dangling reference to a local of a call that has returned"},
    {"stack-use-after-scope", "a dangling reference to a local or temporary whose scope has ended"},
    {"heap-use-after-free", "a dangling reference to memory that has been freed"},
    {"heap-buffer-overflow", "an access outside a block of memory"},
    {"stack-buffer-overflow", "an access outside a local array"},
    {"global-buffer-overflow", "an access outside a global array"},
});

std::string_view rest_of_line(std::string_view text, std::size_t from) {
    return text.substr(from, text.find('\n', from) - from);
}

std::string at_line(int line, const trace::Source& source) {
    return line == 0 ? "" : fmt::format(" at {}:{}", source.path, line);
}

/// The paragraph of a sanitizer's report that follows `heading`. Empty if there is none.
std::string_view stack_after(std::string_view report, std::string_view heading) {
    const std::size_t at = report.find(heading);
    return at == npos ? std::string_view{} : report.substr(at, report.find("\n\n", at) - at);
}

/// The innermost of the user's functions, in lines such as "#1 0x5f in fade(int) fade.cpp:4".
std::string_view users_function(std::string_view stack, const trace::Source& source) {
    for (std::string_view line : lines_in(stack)) {
        if (toolchain::first_line_named(line, source) == 0 || !line.contains(" in ")) continue;
        line.remove_prefix(line.find(" in ") + 4);
        return line.substr(0, std::min(line.find(" /"), line.rfind(' ')));
    }
    return {};
}

/// For a use of freed memory: the cause, if that memory was a coroutine's frame.
std::string freed_frame_cause(std::string_view report, const trace::Source& source) {
    const std::string_view freeing = stack_after(report, "freed by thread");
    // GCC allocates a frame in the function "fade(int)", and frees it in one that is called "fade".
    const std::string_view freer = users_function(freeing, source);
    const bool freed_by_its_coroutine =
        !freer.empty() && users_function(stack_after(report, "previously allocated by"), source)
                              .contains(std::string{freer} + '(');
    const bool used_by_a_handle =
        rest_of_line(stack_after(report, "#0 "), 0).contains("coroutine_handle<");
    // A reference into a frame that was destroyed as it should be is an ordinary dangling one.
    if (freeing.contains(">::destroy()"))
        return used_by_a_handle ? "destroy() has already freed it" : "";
    if (!used_by_a_handle && !(freed_by_its_coroutine && freeing.contains(">::resume()")))
        return {};
    return "the frame destroyed itself when its body ended, because final_suspend did not suspend";
}

/// The report's first paragraph has the stack of the bad access. The second says whose memory it
/// was: a stack that freed it, or the frame that it belonged to.
std::string address_cause(std::string_view report, const trace::Source& source) {
    std::string_view kind = rest_of_line(report, 0);
    kind = kind.substr(0, kind.find(" on "));
    const std::size_t gap = std::min(report.find("\n\n"), report.size());
    const std::string where =
        at_line(toolchain::first_line_named(report.substr(0, gap), source), source);

    if (kind == "heap-use-after-free") {
        if (const std::string cause = freed_frame_cause(report, source); !cause.empty())
            return fmt::format("a coroutine's frame was used after it was freed{} ({}): {}", where,
                               kind, cause);
    }
    for (const auto& [name, words] : plain_words) {
        if (name == kind) return fmt::format("{}{} ({})", words, where, kind);
    }
    return fmt::format("{}{}", kind, where);
}

/// Where the calls in the handler's reply first pass through one of the user's source files. Empty
/// if they do not, or if the compiler came without addr2line.
std::string crash_place(const trace::Json& addresses, const toolchain::CppProgram& program,
                        const trace::Source& source) {
    const auto tool = toolchain::kit_compiler().tool("addr2line");
    if (!tool) return {};

    process::Launch launch{{*tool, "--inlines", "--exe", program.executable}};
    for (const std::uint64_t address : addresses)
        launch.arguments.push_back(fmt::format("{:#x}", address));
    std::vector<trace::Source> sources = program.recipe.parts;
    sources.push_back(source);
    for (const std::string& place : process::ask(launch)) {
        for (const trace::Source& file : sources) {
            if (const int line = toolchain::first_line_named(place, file))
                return at_line(line, file);
        }
    }
    return {};
}

/// What assert() or the C++ runtime printed before it aborted. It is taken out of `output`.
std::string last_words(std::string& output) {
    for (const std::string_view marker : {"terminate called", "Assertion "}) {
        const std::size_t at = output.rfind(marker);
        if (at == npos) continue;
        std::string words;
        for (std::string_view line : lines_in(std::string_view{output}.substr(at))) {
            if (line.starts_with("  what():  ")) line.remove_prefix(line.find(':') + 3);
            words += fmt::format(": {}", line);
        }
        output.erase(output.rfind('\n', at) + 1);
        return words;
    }
    return {};
}

} // namespace

bool used_dead_object(std::string_view output) {
    const std::size_t at = output.find(address_error);
    return at != npos && rest_of_line(output, at).contains("use-after");
}

bool overflowed_stack(std::string_view output, const trace::Json& fault_reply) {
    if (const std::size_t at = output.find(address_error); at != npos)
        return rest_of_line(output, at).contains("stack-overflow");
    return !fault_reply.is_null() && fault_reply.value("fault", "") == "stack overflow";
}

void add_what_the_compiler_said(const toolchain::CppProgram& program, trace::Ending& ending) {
    constexpr std::size_t most_warnings_shown = 3;
    ending.built_with = built_with(program.recipe);
    const auto is_of_main_file = [&](const Diagnostic& warning) {
        return toolchain::compiled_name({warning.path}) == program.file_name;
    };
    for (const Diagnostic& warning : program.warnings | std::views::filter(is_of_main_file) |
                                         std::views::take(most_warnings_shown))
        ending.notices.emplace_back(fmt::format("line {}: {}", warning.line, warning.message));

    const auto lacks_names = [](const trace::Layout& layout) {
        return std::ranges::contains(layout.members, trace::Role::temporary,
                                     &trace::Layout::Member::role);
    };
    if (program.recipe.compiler == toolchain::Compiler::clang &&
        program.recipe.optimisation() != 0 && std::ranges::any_of(ending.layouts, lacks_names)) {
        ending.notices.emplace_back(
            "Clang's debug information does not name every member of its frames. A local whose "
            "name is lost counts as a temporary, and is called after its type");
    }
}

process::Fault explain_fault(process::Fault plain, const trace::Json& fault_reply,
                             const toolchain::CppProgram& program, const trace::Source& source) {
    const std::string_view output = plain.printed;
    if (const std::size_t at = output.find(address_error); at != npos) {
        return {address_cause(output.substr(at + address_error.size()), source),
                std::string{output.substr(0, std::min(output.find("=========="), at))}};
    }
    constexpr std::string_view undefined = ": runtime error: ";
    if (const std::size_t at = output.find(undefined); at != npos) {
        const std::size_t report = output.rfind('\n', at) + 1;
        return {
            fmt::format("undefined behaviour{}: {}",
                        at_line(toolchain::first_line_named(output.substr(report), source), source),
                        rest_of_line(output, at + undefined.size())),
            std::string{output.substr(0, report)}};
    }
    if (fault_reply.is_null()) return plain;

    plain.cause = fault_reply.value("fault", "") +
                  crash_place(fault_reply.at("addresses"), program, source) +
                  last_words(plain.printed);
    return plain;
}

} // namespace tracecmp::subjects
