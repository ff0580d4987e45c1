// What came of a command, for the headline over its result. The page's words and colour for each
// are in tools/serve/page/result/headline.js.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tracecmp::jobs {

enum class Conclusion : std::uint8_t {
    // Nothing was checked, or not everything.
    printed, ///< The command runs nothing, as `show` does.
    ran,
    lowered,
    not_compared,
    // A check has passed.
    equivalent,
    within_budget,
    lowered_and_checked,
    ported_and_checked,
    solved,
    // It ran, and something is wrong.
    mistake,
    threw,
    abandoned,
    bad_exit_status,
    crashed,
    timed_out,
    cut_short,
    diverged,
    not_all_compared, ///< --strict asks for more.
    over_budget,
    budget_not_checked,
    lowering_disagrees,
    not_yet,
    // It did not get that far.
    does_not_compile,
    not_run,
    partly_lowered,
    not_lowered,
    not_ported,
    failed,
};

/// As JSON has them, in the order of the enum.
inline constexpr auto conclusion_words = std::to_array<std::string_view>({"printed",
                                                                          "ran",
                                                                          "lowered",
                                                                          "not_compared",
                                                                          "equivalent",
                                                                          "within_budget",
                                                                          "lowered_and_checked",
                                                                          "ported_and_checked",
                                                                          "solved",
                                                                          "mistake",
                                                                          "threw",
                                                                          "abandoned",
                                                                          "bad_exit_status",
                                                                          "crashed",
                                                                          "timed_out",
                                                                          "cut_short",
                                                                          "diverged",
                                                                          "not_all_compared",
                                                                          "over_budget",
                                                                          "budget_not_checked",
                                                                          "lowering_disagrees",
                                                                          "not_yet",
                                                                          "does_not_compile",
                                                                          "not_run",
                                                                          "partly_lowered",
                                                                          "not_lowered",
                                                                          "not_ported",
                                                                          "failed"});
static_assert(conclusion_words.size() == static_cast<std::size_t>(Conclusion::failed) + 1);

constexpr std::string_view conclusion_word(Conclusion conclusion) {
    return conclusion_words.at(static_cast<std::size_t>(conclusion));
}

} // namespace tracecmp::jobs
