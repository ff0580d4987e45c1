#include "tools/workshop/progress.hpp"

#include <fmt/format.h>

namespace tracecmp::workshop {

std::optional<Standing> standing_at_a_glance(const Exercise& exercise, const Folder& folder) {
    if (folder.is_missing(exercise)) return Standing::missing;
    if (folder.is_untouched(exercise)) return Standing::not_started;
    return std::nullopt;
}

Standing standing_of(const Exercise& exercise, const Folder& folder) {
    if (const auto standing = standing_at_a_glance(exercise, folder)) return *standing;
    return check(exercise, folder).mistake ? Standing::not_yet : Standing::solved;
}

const Exercise* next_unsolved(const Folder& folder, const Exercise* from) {
    const std::vector<Exercise>& all = folder.course().exercises;
    const auto first = static_cast<std::size_t>(from != nullptr ? from - all.data() : 0);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Exercise& exercise = all[(first + i) % all.size()];
        if (standing_of(exercise, folder) != Standing::solved) return &exercise;
    }
    return nullptr;
}

Judgement check(const Exercise& exercise, const Folder& folder) {
    if (!folder.is_missing(exercise)) return judge(exercise, folder.file_of(exercise));
    return {Mistake{Mistake::Kind::unusable,
                    fmt::format("{} is missing: `tracecmp workshop reset {}` brings it back",
                                folder.file_of(exercise).string(), exercise.name)}};
}

} // namespace tracecmp::workshop
