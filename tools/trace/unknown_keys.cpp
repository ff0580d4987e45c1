#include "tools/trace/unknown_keys.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/trace/json_keys.hpp"

namespace tracecmp::trace {

namespace {

constexpr std::size_t most_keys_named = 10;
constexpr std::size_t longest_key_shown = 60;

/// With these keys besides those of any object.
JsonPart object_part(const std::vector<std::string>& more = {}) {
    JsonPart part{.keys = {"position", "rotation", "euler", "scale", "color", "text", "parent"}};
    append(part.keys, more);
    return part;
}

/// A key may be misspelt, or be right and stand in the wrong part.
std::string advice(const std::string& key, const JsonPart& part) {
    const auto is_it = [&](const std::string& known) { return same_name(known, key); };
    if (std::ranges::any_of(part.keys, is_it)) return suggestion(key, part.keys);
    for (const auto& [owner, other] : {std::pair{"scene.", &frame_part().inner.at("scene")},
                                       {"a frame's ", &frame_part()},
                                       {"the document's ", &document_part()},
                                       {"scenario.", &document_part().inner.at("scenario")}}) {
        const auto known = std::ranges::find_if(other->keys, is_it);
        if (known != other->keys.end()) return fmt::format("did you mean {}{}?", owner, *known);
    }
    return suggestion(key, part.keys);
}

} // namespace

const JsonPart& frame_part() {
    static const JsonPart part{
        key_names<Frame>({"scene", "log", "running"}),
        {{"scene",
          {object_part({"objects", "made", "changed_objects"}).keys,
           {{"objects", object_part()}, {"changed_objects", object_part({"made"})}}}},
         {"log", {key_names<LogEntry>({"text"})}},
         {"state", {key_names<StateChange>()}},
         {"state_at_start", {key_names<StateChange>()}},
         {"steps", {key_names<Step>()}},
         {"allocations", {key_names<Allocation>()}},
         {"events", {key_names<Event>({"call"})}},
         {"printed", {key_names<Printed>()}}}};
    return part;
}

const JsonPart& variant_part() {
    static const JsonPart part{
        {"frames",   "name",     "style",      "source",       "built_with",  "outcome",
         "cause",    "notices",  "left_out",   "allocations",  "layouts",     "frame_count",
         "leaked",   "fallback", "unmeasured", "program",      "exit_status", "remarks",
         "mistakes", "elided",   "log_levels", "later_output", "not_reached", "allocating_calls"},
        {{"layouts", {key_names<Layout>(), {{"members", {key_names<Layout::Member>()}}}}},
         {"allocations",
          {.keys = {"count", "bytes", "at_start", "while_running", "frees", "leaked", "lines"}}}}};
    return part;
}

const JsonPart& document_part() {
    static const JsonPart scenario{{"frames", "wait_limit", "dt", "time_scale", "stop_at", "seed",
                                    "set", "press", "call", "follow_update", "from"},
                                   {{"press", {.keys = {"key", "frames"}}},
                                    {"call", {.keys = {"method", "frame"}}},
                                    {"from", {.keys = {"place", "set"}}}}};
    static const JsonPart part{{"schema", "effect", "equivalent", "divergence", "divergences",
                                "scenario", "compared", "not_compared", "variants", "over_budget",
                                "not_reached"},
                               {{"scenario", scenario}}};
    return part;
}

JsonPart lone_variant_part() {
    JsonPart part = variant_part();
    append(part.keys, document_part().keys);
    part.inner.insert(document_part().inner.begin(), document_part().inner.end());
    return part;
}

void UnknownKeys::find_in(const JsonPart& part, const Json& json, const std::string& path) {
    if (json.is_array()) {
        for (const Json& item : json) find_in(part, item, path);
    }
    if (!json.is_object() || has_more_) return;

    for (const auto& [key, value] : json.items()) {
        if (!std::ranges::contains(part.keys, key)) {
            const std::string shown = key.substr(0, longest_key_shown);
            note(path + shown, advice(shown, part));
        } else if (key == "euler" && !json.contains("rotation")) {
            note(path + key, "give rotation, as a quaternion");
        } else if (key.ends_with("objects") && value.is_object()) {
            for (const auto& [name, object] : value.items())
                find_in(part.inner.at(key), object, fmt::format("{}{}.{}.", path, key, name));
        } else if (part.inner.contains(key)) {
            find_in(part.inner.at(key), value, path + key + '.');
        }
    }
}

void UnknownKeys::note(const std::string& path, const std::string& advice) {
    if (std::ranges::contains(paths_, path)) return;
    has_more_ = paths_.size() == most_keys_named;
    if (has_more_) return;
    paths_.push_back(path);
    notices_.push_back(fmt::format("{} is not compared: {}", path, advice));
}

void UnknownKeys::report_into(Ending& ending) const {
    if (paths_.empty()) return;
    for (const std::string& notice : notices_) ending.notices.push_back({notice});
    std::vector<std::string> paths = paths_;
    if (has_more_) paths.emplace_back("more");
    ending.left_out.push_back({fmt::format("the key{} {} could not be used",
                                           paths.size() > 1 ? "s" : "", listed(paths))});
}

} // namespace tracecmp::trace
