#include "tools/csharp/notices.hpp"

#include <algorithm>
#include <ranges>

namespace tracecmp::csharp {

void add_notices(std::vector<RankedNotice> notices, trace::Ending& ending) {
    // One more line counts the others. That leaves one of ten lines for the command itself.
    constexpr std::ptrdiff_t most_printed = 8;

    std::ranges::stable_sort(notices, {}, &RankedNotice::rank);
    std::vector<RankedNotice> kept;
    for (RankedNotice& notice : notices) {
        // A notice about the whole run may quote another as its cause.
        const auto quotes_it = [&](const RankedNotice& earlier) {
            return earlier.text.contains(": " + notice.text);
        };
        if (std::ranges::none_of(kept, quotes_it)) kept.push_back(std::move(notice));
    }

    const auto minor = kept.begin() + std::min(most_printed, std::ssize(kept));
    std::ranges::stable_sort(kept.begin(), minor, {}, &RankedNotice::is_about_other_scripts);
    auto place = ending.notices.begin();
    for (const RankedNotice& notice : std::ranges::subrange{kept.begin(), minor})
        place = ending.notices.insert(place, {notice.text}) + 1;
    for (const RankedNotice& notice : std::ranges::subrange{minor, kept.end()})
        ending.notices.push_back({.text = notice.text, .is_minor = true});
}

} // namespace tracecmp::csharp
