// Reads what the compilers and the linker print, and puts each message at the user's own line.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/support/diagnostic.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::toolchain {

/// The user's code does not compile or link, or its TRACECMP_EFFECT line is wrong. what() is the
/// first error, and then the advice. If `all` has no error, the first stands for them.
class CompileError : public TroubleInCode {
public:
    explicit CompileError(Diagnostic error, std::vector<Diagnostic> all = {}, std::string said = {},
                          const std::string& advice = {});

    Diagnostic first;
    /// All that the compiler said.
    std::string output;
};

/// What the compiler is told that the file is called: its name alone, on one line.
std::string compiled_name(const trace::Source& source);

/// An error in a header of ours or of the library is put at the line of `source` that led to it.
/// One in a header of the user's own, whose path begins with `folder`, stays where it is.
Diagnostic first_error(std::string_view output, const trace::Source& source,
                       std::string_view folder);

/// For an error about a missing header, symbol or library in the build of `source`: the flag to
/// add, as words that follow the message. Otherwise empty. Only a program takes parts.
std::string advice_on(std::string_view message, const trace::Source& source, bool takes_parts);

/// Throws Trouble if the compiler's `output` tells of a fault of the machine: a full disk under
/// `cache`, or too little memory.
void refuse_machine_faults(std::string_view output, const std::filesystem::path& cache);

/// A compiler's errors, placed as by first_error(), and its warnings about the user's own files.
std::vector<Diagnostic> diagnostics_in(std::string_view output, const trace::Source& source,
                                       std::string_view folder);

/// The first line of `source` that `text` names as "name:line", or 0.
int first_line_named(std::string_view text, const trace::Source& source);

/// The frames that Clang did not allocate, from the remarks that -Rpass=coro has it print.
std::vector<trace::Elision> elisions_in(std::string_view messages);

} // namespace tracecmp::toolchain
