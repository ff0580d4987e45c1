#include "tools/trace/sites.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "tools/support/mapped.hpp"

namespace tracecmp::trace {
namespace {

SiteObjects& objects_like(const Allocation& allocation, Site& site) {
    std::string type = allocation.type_or_cause();
    if (type.starts_with("string(")) type = "string";
    const auto found = std::ranges::find_if(site.objects, [&](const SiteObjects& objects) {
        return objects.type == type && objects.use == allocation.use;
    });
    if (found != site.objects.end()) return *found;
    return site.objects.emplace_back(Occurrences{}, type, allocation.kind, allocation.use,
                                     allocation.is_modelled);
}

void note_wait(const Step& step, SiteObjects& waits) {
    if (step.result != StepResult::suspended || step.wait != WaitKind::seconds) return;
    waits.seconds_vary |= waits.seconds && *waits.seconds != step.seconds;
    if (!waits.seconds) waits.seconds = step.seconds;
}

} // namespace

void Occurrences::add(int frame, Tally tally) {
    total = total + tally;
    if (frame > 1) while_running = while_running + tally;
    if (frames == 0) first_frame = frame;
    if (frames == 0 || frame != last_frame) ++frames;
    last_frame = frame;
}

std::int64_t count_of(std::span<const AllocatingCalls> calls) {
    return std::ranges::fold_left(calls | std::views::transform(&AllocatingCalls::count),
                                  std::int64_t{0}, std::plus{});
}

void Sites::add(const Frame& frame) {
    for (const Allocation& allocation : frame.allocations) {
        const Step* step = allocation.step ? &frame.steps[*allocation.step] : nullptr;
        Site where{{}, allocation.path, allocation.line, allocation.method};
        if (where.path.empty()) {
            where.line = step != nullptr ? step->line : 0;
            where.method = step != nullptr ? step->coroutine : allocation.callback;
        }
        Site& site =
            sites_.try_emplace({where.path, where.line, where.method}, where).first->second;
        site.add(frame.number, allocation.tally());

        SiteObjects& objects = objects_like(allocation, site);
        objects.add(frame.number, allocation.tally());
        if (step != nullptr && objects.type == "WaitForSeconds") note_wait(*step, objects);
    }
}

std::vector<const Site*> Sites::worst_first() const {
    auto sorted = mapped(sites_, [](const auto& entry) { return &entry.second; });
    std::ranges::stable_sort(sorted, std::greater{}, [](const Site* site) {
        return std::pair{site->while_running.bytes, site->total.bytes};
    });
    return sorted;
}

} // namespace tracecmp::trace
