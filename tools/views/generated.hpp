// What every view says about code that tracecmp's own compiler has generated.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/lower/lowering.hpp"
#include "tools/trace/trace.hpp"
#include "tools/views/line.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views {

/// Exactly what was checked, and against which compiler. It begins with CHECKED, FIELDS CHECKED,
/// UNCHECKED, DISAGREES or NOT LOWERED.
std::string proof_sentence(const lower::Lowering& lowering, const std::string& built_with);
/// The first of those words, in lower case.
std::string proof_word(const lower::Lowering& lowering);
/// "2 checked and 1 unchecked"
std::string proof_tally(const lower::LoweredFile& file);
Ink proof_ink(const lower::Lowering& lowering);

// cpp_verdict.cpp
std::string cpp_proof_sentence(const lower::RunProof& proof, const std::string& built_with);
/// "The frame takes 40 bytes here, 48 with GCC and 40 with Clang…". Empty if none was measured.
std::string frame_sizes(const lower::CppFacts& facts);

/// In which its code is coloured.
inline trace::Style style_of(const lower::LoweredFile& file) {
    return file.is_cpp ? trace::Style::other : trace::Style::csharp;
}

/// Its suspension points have the numbers that they have in the script.
trace::Source source_of(const lower::Listing& listing);

/// The state machines of a script, to be shown beside it.
struct Generated {
    /// The name of the script's run.
    std::string script;
    lower::LoweredFile file;

    /// All of the classes as one source, each below a comment that says what was checked.
    [[nodiscard]] trace::Identity pane() const;
};

/// One verdict on all of their machines, which is that of the one that has fared worst. Its word is
/// one of proof_sentence()'s. Empty if there is no machine.
std::optional<Verdict> verdict_on_machines(const std::vector<Generated>& generated);

} // namespace tracecmp::views
