#include "tools/trace/unknown_keys.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/support/names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::trace {

/// A kind of JSON object in a trace. docs/reference/json.md describes each.
struct UnknownKeys::Part {
    std::string_view name;
    std::vector<std::string> keys;
    /// For the keys that hold another part, or a list of them: that part's name.
    std::map<std::string, std::string_view> inner;
    /// How to name one of its keys that was put in the wrong part. Empty if that is not likely.
    std::string_view owner;
};

namespace {

constexpr std::size_t most_keys_named = 10;
constexpr std::size_t longest_key_shown = 60;

std::vector<std::string> joined(std::vector<std::string> keys,
                                const std::vector<std::string>& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

} // namespace

const std::vector<UnknownKeys::Part>& UnknownKeys::parts() {
    static const std::vector<std::string> object{"position", "rotation", "euler", "scale",
                                                 "color",    "text",     "parent"};
    static const std::vector<std::string> variant{
        "frames",   "name",     "style",      "source",       "built_with",  "outcome",
        "cause",    "notices",  "left_out",   "allocations",  "layouts",     "frame_count",
        "leaked",   "fallback", "unmeasured", "program",      "exit_status", "remarks",
        "mistakes", "elided",   "log_levels", "later_output", "not_reached", "allocating_calls"};
    static const std::vector<std::string> document{
        "schema",   "effect",       "equivalent", "divergence",  "divergences", "scenario",
        "compared", "not_compared", "variants",   "over_budget", "not_reached"};
    static const std::vector<Part> table{
        {"scene", joined(object, {"objects", "made", "changed_objects"}), {}, "scene."},
        {"frame",
         {"scene", "log", "running", "frame", "time", "time_scale", "steps", "stopped", "script",
          "script_at_start", "state", "state_at_start", "allocations", "frees", "events",
          "printed"},
         {{"scene", "scene"},
          {"log", "line"},
          {"state", "change"},
          {"state_at_start", "change"},
          {"steps", "step"},
          {"allocations", "allocation"},
          {"events", "event"},
          {"printed", "printed"}},
         "a frame's "},
        {"document", document, {{"scenario", "scenario"}}, "the document's "},
        {"scenario",
         {"frames", "wait_limit", "dt", "time_scale", "stop_at", "seed", "set", "press", "call",
          "follow_update", "from"},
         {{"press", "press"}, {"call", "call"}, {"from", "from"}},
         "scenario."},
        {"variant", variant, {{"layouts", "layout"}, {"allocations", "totals"}}},
        {"lone variant",
         joined(variant, document),
         {{"scenario", "scenario"}, {"layouts", "layout"}, {"allocations", "totals"}}},
        {"objects", object},
        {"changed_objects", joined(object, {"made"})},
        {"line", {"text", "phase", "level", "exception"}},
        {"step",
         {"id", "coroutine", "phase", "result", "state", "yielded", "wait", "seconds", "awaited",
          "point", "line", "current", "fields"}},
        {"event",
         {"call", "id", "coroutine", "line", "file", "depth", "thread", "of", "by", "by_line",
          "by_file", "result", "transfer", "bytes", "exception", "state", "current", "fields"}},
        {"change", {"path", "value"}},
        {"printed", {"after", "text", "stderr"}},
        {"allocation",
         {"cause", "bytes", "type", "step", "callback", "count", "kind", "for", "path", "line",
          "method", "modelled"}},
        {"totals", {"count", "bytes", "at_start", "while_running", "frees", "leaked", "lines"}},
        {"press", {"key", "frames"}},
        {"call", {"method", "frame"}},
        {"from", {"place", "set"}},
        {"layout", {"coroutine", "size", "members"}, {{"members", "member"}}},
        {"member", {"name", "type", "offset", "size", "role"}},
    };
    return table;
}

const UnknownKeys::Part& UnknownKeys::part_named(std::string_view name) {
    return *std::ranges::find(parts(), name, &Part::name);
}

std::string UnknownKeys::advice(const std::string& key, const Part& part) {
    const auto is_it = [&](const std::string& known) { return same_name(known, key); };
    if (std::ranges::none_of(part.keys, is_it)) {
        for (const Part& other : parts()) {
            const auto known = std::ranges::find_if(other.keys, is_it);
            if (known != other.keys.end() && !other.owner.empty())
                return fmt::format("did you mean {}{}?", other.owner, *known);
        }
    }
    return suggestion(key, part.keys);
}

void UnknownKeys::find_in_frame(const Json& frame) { find(frame, part_named("frame"), ""); }

void UnknownKeys::find_in_variant(const Json& variant) { find(variant, part_named("variant"), ""); }

void UnknownKeys::find_in_document(const Json& document) {
    const bool has_variants = document.contains("variants") && !document["variants"].is_null();
    find(document, part_named(has_variants ? "document" : "lone variant"), "");
}

void UnknownKeys::find(const Json& json, const Part& part, const std::string& path) {
    if (json.is_array()) {
        for (const Json& item : json) find(item, part, path);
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
                find(object, part_named(key), fmt::format("{}{}.{}.", path, key, name));
        } else if (part.inner.contains(key)) {
            find(value, part_named(part.inner.at(key)), path + key + '.');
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
