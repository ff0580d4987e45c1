#include "tools/support/shell_words.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tools/support/text.hpp"

namespace tracecmp::testing::shell_words_test {
namespace {

/// Each word in brackets, and a space between two commands.
std::string words_of(std::string_view line) {
    std::vector<std::string> commands;
    for (const ShellCommand& command : split_commands(line))
        commands.push_back('[' + joined(mapped(command.words, &ShellWord::text), "][") + ']');
    return joined(commands, " ");
}

} // namespace

TEST_CASE("A line is split into commands and words as a shell splits it") {
    CHECK(words_of(R"(a  'b c' "d \" \e" f\ g h=''i "")") == R"([a][b c][d " \e][f g][h=i][])");
    CHECK(words_of("cd x && a 2;b||c &") == "[cd][x] [a][2] [b] [c]");
    CHECK(words_of("a --set color=#f80 # b; c") == "[a][--set][color=#f80]");
    CHECK(words_of("a 1 >out 2>&1 b &> 'c d' <in | head -3; e") == "[a][1][b] [e]");
    CHECK(words_of("a '1;2|3>4'") == "[a][1;2|3>4]");
    CHECK(words_of(" ; # a").empty());
}

TEST_CASE("What only a shell could expand is marked") {
    CHECK(split_commands(R"(a '$b' \$c "\$d")").at(0).doubt.empty());
    CHECK(split_commands(R"~(a "$(b)")~").at(0).doubt == "only a shell could expand its $");
    CHECK(split_commands("a `b`").at(0).doubt == "only a shell could expand its `");
    CHECK(split_commands("a 'b").at(0).doubt == "its ' is never closed");
    CHECK(mapped(split_commands("*.cpp '*.cs'").at(0).words, &ShellWord::is_pattern) ==
          std::vector{true, false});
}

} // namespace tracecmp::testing::shell_words_test
