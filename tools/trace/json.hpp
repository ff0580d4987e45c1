// The JSON form of the trace's types; docs/reference/json.md describes it. nlohmann/json is slow to
// compile, so only its forward declarations are included here.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "tools/trace/comparison.hpp"

namespace tracecmp::trace {

/// Keeps keys in the order written, which a machine's fields need.
using Json = nlohmann::ordered_json;

inline constexpr int json_schema = 1;

// json_keys.hpp has a json_of() and a load() for any of the trace's types. These are the types that
// need more than a list of keys.

/// A finite float prints in its shortest exact form. The others become strings.
Json json_of(float number);
Json json_of(const Value& value);
Json json_of(const std::vector<Field>& fields);
Json json_of(const Step& step);
Json json_of(const Event& event);
Json json_of(const ObjectState& object);
Json json_of(const Scene& scene);
Json frame_to_json(const Frame& frame);
Json scenario_to_json(const Scenario& scenario);
/// As the last line of a run in a child process.
Json ending_to_json(const Ending& ending);

/// On one line, in ASCII, so it is safe on a terminal. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

/// Text that is not JSON gives a value for which is_discarded() is true. The parser is slow to
/// compile, so call this and not Json::parse.
Json parse_json(std::string_view text);

// The way back. A key that is absent leaves its default; one of the wrong shape throws Trouble.
void load(const Json& json, bool& truth);
void load(const Json& json, std::string& text);
void load(const Json& json, Value& value);
void load(const Json& json, std::vector<Field>& fields);
void load(const Json& json, StateChange& change);
void load(const Json& json, LogEntry& entry);
void load(const Json& json, Event& event);
void load(const Json& json, Role& role);
/// A scene may list only the objects that changed, so `scene` must have those of the frame before.
void load(const Json& json, Scene& scene);
/// `before` is the scene of the frame before.
Frame frame_from_json(const Json& json, const Scene& before = {});
Scenario scenario_from_json(const Json& json);
/// The source has its path, and no text.
Identity identity_from_json(const Json& json);
/// Reads the facts that the ending's kind of run has. Notices and what is left out are added.
void update_ending(Ending& ending, const Json& json);

} // namespace tracecmp::trace
