// The ways in which a user's C++ file can be built, and the flags for each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/toolchain/cpp_flags.hpp"
#include "tools/trace/source.hpp"

namespace tracecmp::toolchain {

enum class Sanitize : std::uint8_t { off, on };
enum class Compiler : std::uint8_t { gcc, clang };
enum class Form : std::uint8_t {
    effect,
    port, ///< Of a Unity script. It is given other headers than an effect, and its integers wrap.
    program, ///< It has a main of its own, and is given none of our headers.
};

struct Recipe {
    Sanitize sanitize = Sanitize::off;
    Compiler compiler = Compiler::gcc;
    /// The n of -On, if the user has chosen it.
    std::optional<int> level;
    Form form = Form::effect;
    /// Whether every function calls the watcher's hooks, which is how events are recorded.
    bool has_hooks = false;
    /// Whether AddressSanitizer tells the watcher of each use of a dead object, and lets the
    /// program go on. It needs hooks.
    bool checks_lifetimes = false;
    CppFlags flags;
    /// The program's other source files.
    std::vector<trace::Source> parts;
    /// Code that is compiled before and after the file's text. Its lines keep their numbers.
    std::string preamble;
    std::string postscript;

    /// The n of -On. Hooks need unoptimised code. So do the sanitizers, if every dangling use is to
    /// be really made, and at its own line.
    [[nodiscard]] int optimisation() const {
        return level.value_or(has_hooks || sanitize == Sanitize::on ? 0 : 2);
    }
    /// Whether the watcher hears from AddressSanitizer. It does so under --sanitize too.
    [[nodiscard]] bool watches_dead_objects() const {
        return checks_lifetimes || (has_hooks && sanitize == Sanitize::on);
    }
    /// Whether it is linked with tools/record/protocol. A program without hooks is too, so that its
    /// allocations are counted.
    [[nodiscard]] bool has_watcher() const { return form == Form::program || has_hooks; }
};

// Each of these may install a compiler, and throws Trouble if there is none to be had.

std::filesystem::path compiler_for(const Recipe& recipe);
Words compile_flags(const Recipe& recipe);
/// These are not for the preprocessor. A library that saw the sanitizer's macro might change its
/// layouts or its allocations, and those must stay a plain build's.
Words lifetime_check_flags(const Recipe& recipe);
/// For GCC, which does all the linking.
Words link_arguments(const Recipe& recipe, const std::vector<std::filesystem::path>& objects);
/// The compiler and those flags on which allocation figures depend: "GCC 15.3.0 -O2".
std::string built_with(const Recipe& recipe);

} // namespace tracecmp::toolchain
