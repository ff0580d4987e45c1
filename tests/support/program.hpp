// Runs the real program, as a user would.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json_fwd.hpp>

#include "tests/support/paths.hpp"

namespace tracecmp::testing {

using Catch::Matchers::ContainsSubstring;
using Words = std::vector<std::string>;

struct Ran {
    /// As a shell gives it: 128 + the signal, for a program that was killed.
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] nlohmann::ordered_json json() const;
};

struct Setting {
    std::filesystem::path folder = ".";
    std::map<std::string, std::string> environment;
};

/// The first word is the program.
Ran run(const Words& command, const Setting& setting = {});
Ran tracecmp(const Words& arguments, const Setting& setting = {});

/// With each run of spaces as one, so that a test does not depend on the alignment.
inline std::string words_in(const std::string& text) {
    std::string words;
    for (const char letter : text) {
        if (letter != ' ' || !words.ends_with(' ')) words += letter;
    }
    return words;
}

/// Skips the test if Mono or the .NET SDK is missing. In CI that is a failure.
void needs_csharp();
/// The same for Clang, which is installed first if that can be done.
void needs_clang();

} // namespace tracecmp::testing
