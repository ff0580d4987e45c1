#include "tools/trace/trace.hpp"

#include <algorithm>
#include <utility>

namespace tracecmp::trace {

std::vector<std::string> Ending::main_notices() const {
    std::vector<std::string> texts;
    for (const Notice& notice : notices) {
        if (!notice.is_minor) texts.push_back(notice.text);
    }
    return texts;
}

void Ledger::add(const Allocation& allocation) {
    auto entry = std::ranges::find(entries, allocation.kind_or_cause(), &Entry::cause);
    if (entry == entries.end()) entry = entries.insert(entry, {allocation.kind_or_cause(), {}});
    entry->tally = entry->tally + allocation.tally();
}

Tally Ledger::total() const {
    Tally sum;
    for (const Entry& entry : entries) sum = sum + entry.tally;
    return sum;
}

void Coverage::add(const Frame& frame, const Scenario& scenario) {
    const Scene& scene = frame.scene;
    if (!scene.unrecorded.has(Aspect::time_scale) && scene.time_scale != scenario.time_scale)
        changed.add(Aspect::time_scale);
    if (!scene.made.empty()) changed.add(Aspect::made);
    if (scene.parent) changed.add(Aspect::parent);
    for (const std::string& name : scene.changed_since(std::exchange(latest, scene))) {
        const ObjectState object = scene.object_named(name);
        if (object.parent) changed.add(Aspect::parent);
        unrecorded_of[name] = unrecorded_of[name] | object.unrecorded;
    }

    state.add(frame);
    warnings_and_errors += std::ranges::count_if(
        frame.log, [](const LogEntry& line) { return line.level != LogLevel::plain; });

    const auto note = [&](const Field& field) {
        field_known_from.try_emplace(field.name, frame.number);
        if (std::holds_alternative<Reference>(field.value)) fields_for_objects.insert(field.name);
    };
    std::ranges::for_each(frame.script_at_start, note);
    for (const Field& field : frame.script) {
        note(field);
        if (!fields_for_objects.contains(field.name))
            field_changed_in.try_emplace(field.name, frame.number);
    }
}

void Trace::count(const Frame& frame) {
    Ledger& ledger = ++frame_count == 1 ? at_start : while_running;
    for (const Allocation& allocation : frame.allocations) ledger.add(allocation);
    sites.add(frame);
    frees += frame.frees;
    event_count += std::ssize(frame.events);
    still_running = frame.running;
    unrecorded = frame.unrecorded | frame.scene.unrecorded;
}

} // namespace tracecmp::trace
