#include <algorithm>
#include <optional>
#include <ranges>
#include <string_view>
#include <tuple>

#include "tools/trace/vocabulary.hpp"
#include "tools/views/story.hpp"

namespace tracecmp::views {
namespace {

constexpr std::size_t fewest_laps = 6;
constexpr std::size_t longest_lap = 400;
/// An event may come several times in a lap, so more than one length is tried.
constexpr int lengths_tried = 8;
/// If more events than these two would stay, those between them are left out too.
constexpr std::size_t most_at_start = 1500;
constexpr std::size_t most_at_end = 300;

class LoopFinder {
public:
    explicit LoopFinder(const std::vector<const trace::Event*>& events)
        : events_{&events}, kinds_(events.size()), next_alike_(events.size(), events.size()) {
        using Kind =
            std::tuple<int, int, int, trace::CallResult, std::string_view, std::string_view>;
        std::map<Kind, std::size_t> latest;
        for (std::size_t i = 0; i < events.size(); ++i) {
            const trace::Event& it = *events[i];
            const auto [found, is_new] = latest.try_emplace(
                {it.line, it.depth, it.thread, it.result, call_of(it), it.coroutine}, i);
            kinds_[i] = is_new ? i : kinds_[found->second];
            if (!is_new) next_alike_[found->second] = i;
            found->second = i;
        }
    }

    /// Adds the folds between those two events.
    void find(std::size_t begin, std::size_t end, std::vector<Fold>& folds) const {
        for (std::size_t at = begin; at < end;) {
            const std::optional<Loop> loop = loop_at(at, end);
            if (!loop) {
                ++at;
                continue;
            }
            // The laps that stay may hold loops of their own.
            const std::size_t last_lap = loop->begin + (loop->laps - 1) * loop->length;
            find(loop->begin, loop->begin + 2 * loop->length, folds);
            folds.push_back({loop->begin + 2 * loop->length, last_lap, loop->laps - 3});
            at = last_lap;
        }
    }

private:
    struct Loop {
        std::size_t begin = 0;
        std::size_t length = 0;
        std::size_t laps = 0;
    };

    [[nodiscard]] std::optional<Loop> loop_at(std::size_t at, std::size_t end) const {
        std::size_t alike = next_alike_[at];
        for (int tried = 0; tried < lengths_tried && alike < end && alike - at <= longest_lap;
             ++tried) {
            const std::size_t length = alike - at;
            std::size_t reach = alike;
            while (reach < end && kinds_[reach] == kinds_[reach - length]) ++reach;
            if (reach - at >= fewest_laps * length) {
                const std::size_t begin = outermost_between(at, alike);
                return Loop{begin, length, (reach - begin) / length};
            }
            alike = next_alike_[alike];
        }
        return {};
    }

    /// A lap reads best if it begins with the call that leads to the others.
    [[nodiscard]] std::size_t outermost_between(std::size_t begin, std::size_t end) const {
        const auto depth_of = [&](std::size_t i) { return (*events_)[i]->depth; };
        return std::ranges::min(std::views::iota(begin, end), {}, depth_of);
    }

    const std::vector<const trace::Event*>* events_;
    /// For each event, the first that is like it, and the next.
    std::vector<std::size_t> kinds_;
    std::vector<std::size_t> next_alike_;
};

/// The events that no fold holds.
std::vector<std::size_t> staying(const std::vector<Fold>& folds, std::size_t count) {
    std::vector<std::size_t> indices;
    std::size_t next = 0;
    for (const Fold& fold : folds) {
        while (next < fold.begin) indices.push_back(next++);
        next = fold.end;
    }
    while (next < count) indices.push_back(next++);
    return indices;
}

} // namespace

std::vector<Fold> folds_in(const std::vector<const trace::Event*>& events) {
    std::vector<Fold> folds;
    LoopFinder{events}.find(0, events.size(), folds);

    const std::vector<std::size_t> shown = staying(folds, events.size());
    if (shown.size() <= most_at_start + most_at_end) return folds;
    const Fold middle{shown[most_at_start], shown[shown.size() - most_at_end]};
    std::erase_if(folds, [&](const Fold& fold) {
        return fold.begin >= middle.begin && fold.end <= middle.end;
    });
    folds.insert(std::ranges::lower_bound(folds, middle.begin, {}, &Fold::begin), middle);
    return folds;
}

} // namespace tracecmp::views
