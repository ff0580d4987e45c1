#pragma once

#include <cstdint>
#include <string>

namespace tracecmp::jobs {

/// What a flag needs among the operands, to have anything to act on.
enum class Need : std::uint8_t {
    nothing,
    original, ///< An effect of the catalog, or a .cs file, which is its own original.
    effect_or_csharp_file,
    csharp, ///< Any C# that runs.
    csharp_file,
    script_or_port,
    cpp,      ///< Any C++ that is compiled.
    cpp_file, ///< Or the port of a script, which is made on the way.
    named_cpp_file,
};

/// The programs that take a flag. A C# file with only an iterator is a program without a main.
enum class Programs : std::uint8_t { all, without_main, none };

/// A request is refused unless its operands suit each flag that was given.
struct Restriction {
    /// For the error message.
    std::string flag;
    Need need = Need::nothing;
    Programs programs = Programs::all;
};

} // namespace tracecmp::jobs
