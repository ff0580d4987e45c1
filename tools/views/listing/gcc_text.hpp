// The steps by which GCC's dump is tidied, and the few ways of taking text apart that they need.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tracecmp::views {

/// Always one more than there are line breaks.
std::vector<std::string> trimmed_lines(std::string_view text);

/// Of the string literal, the word or the one symbol with which `text` begins. A number is a word,
/// with its point and exponent; and so is a name that GCC made up, such as D.1234.
std::size_t token_length(std::string_view text);

/// Where the bracket closes that was opened just before `text`; its size if it never does.
std::size_t closing_bracket(std::string_view text, char open, char close);

// gcc_trees.cpp

/// GCC prints a function as a tree that is only partly C. Its own kinds of node come out in angle
/// brackets: `<<cleanup_point ...>>`, `TARGET_EXPR <D.7, ...>`, `<<< Unknown tree: KIND ... >>>`.
/// Writes each such node as the C++ that it stands for, or as its contents if it stands for none.
/// A statement is left on a line of its own, with any indentation and any number of semicolons.
std::string unwrap_trees(std::string_view dump);

// gcc_statement.cpp

/// What is known about the names in one function of GCC's dump.
class DumpNames {
public:
    /// From here on `variable` stands for this member of the frame. Says whether that is news.
    bool alias(const std::string& variable, const std::string& member) {
        return std::exchange(aliases_[variable], member) != member;
    }

    /// The member, if the word is an alias. GCC's D.1234 becomes L1 if it is a label and tmp1 if it
    /// is not, so that the text does not change with the headers. Any other word is unchanged.
    std::string spell(std::string_view word, bool is_label);

private:
    std::map<std::string, std::string, std::less<>> aliases_;
    int labels_ = 0;
    int temporaries_ = 0;
};

/// One unwrapped line of the dump, without the pointer casts, template arguments and parentheses
/// that only repeat what the types say, and with numbers as people write them.
std::string tidy_statement(std::string_view line, DumpNames& names);

} // namespace tracecmp::views
