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
    const auto texts = kept | std::views::transform(&RankedNotice::text);
    const auto first_minor = texts.begin() + (minor - kept.begin());
    ending.notices.insert(ending.notices.begin(), texts.begin(), first_minor);
    ending.minor_notices.assign(first_minor, texts.end());
}

} // namespace tracecmp::csharp
