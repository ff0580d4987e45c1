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

/// A finite float prints in its shortest exact form. The others become strings.
Json float_to_json(float number);
Json value_to_json(const Value& value);
/// Without the keys that have their defaults.
Json event_to_json(const Event& event);
Json left_out_to_json(const LeftOut& left_out);
Json mistake_to_json(const Mistake& mistake);
Json object_to_json(const ObjectState& object);
Json frame_to_json(const Frame& frame);
Json layout_to_json(const Layout& layout);
Json scenario_to_json(const Scenario& scenario);
/// As the last line of a run in a child process.
Json ending_to_json(const Ending& ending);

/// On one line, in ASCII, so it is safe on a terminal. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

/// Text that is not JSON gives a value for which is_discarded() is true. The parser is slow to
/// compile, so call this and not Json::parse.
Json parse_json(std::string_view text);

// The way back. A key that is absent leaves its default; one of the wrong shape throws Trouble.
Value value_from_json(const Json& json);
Layout layout_from_json(const Json& json);
Step step_from_json(const Json& json);
/// Changes in `event` only what `json` has keys for.
void update_event(Event& event, const Json& json);
Mistake mistake_from_json(const Json& json);
/// `before` is the scene of the frame before, since a scene may list only the objects that changed.
Scene scene_from_json(const Json& json, const Scene& before = {});
Frame frame_from_json(const Json& json, const Scene& before = {});
Scenario scenario_from_json(const Json& json);
/// The source has its path, and no text.
Identity identity_from_json(const Json& json);
LeftOut left_out_from_json(const Json& json);
/// Reads the facts that the ending's kind of run has. Notices and what is left out are added.
void update_ending(Ending& ending, const Json& json);

} // namespace tracecmp::trace
