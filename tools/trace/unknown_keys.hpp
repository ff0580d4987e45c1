// The keys of a saved trace that the schema does not have. A reader passes over such a key, so a
// typing mistake would otherwise take a value out of the comparison without a word.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/trace/json.hpp"

namespace tracecmp::trace {

/// A kind of JSON object in a trace. docs/reference/json.md describes each.
struct JsonPart {
    std::vector<std::string> keys;
    /// For the keys that hold another part, or a list of them: that part.
    std::map<std::string, JsonPart> inner;
};

const JsonPart& frame_part();
const JsonPart& variant_part();
const JsonPart& document_part();
/// A document without "variants" is also its one variant.
JsonPart lone_variant_part();

class UnknownKeys {
public:
    /// Looks through that part, and through all the parts within it. `path` ends in a dot, or is
    /// empty.
    void find_in(const JsonPart& part, const Json& json, const std::string& path = {});

    /// "logs is not compared: did you mean log?", for the first few keys.
    [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }
    /// Adds those to the run's notices, and one sentence to what the run leaves out.
    void report_into(Ending& ending) const;

private:
    void note(const std::string& path, const std::string& advice);

    std::vector<std::string> paths_;
    std::vector<std::string> notices_;
    bool has_more_ = false;
};

} // namespace tracecmp::trace
