// A run's frames as JSON text, one after another. A scene may list all of its objects, or only
// those that changed since the frame before; docs/reference/json.md describes both forms.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tools/trace/frame.hpp"

namespace tracecmp::views {

enum class ListObjects : std::uint8_t { all, changed };

class FrameWriter {
public:
    explicit FrameWriter(ListObjects list) : list_{list} {}

    /// Call it for each frame of one run in turn.
    std::string text_of(const trace::Frame& frame);

private:
    /// Each gives the keys that follow those of the effect's own object, with a comma in front.
    std::string all_objects(const trace::Scene& scene);
    [[nodiscard]] std::string changed_objects(const trace::Scene& scene) const;

    ListObjects list_;
    trace::Scene before_;
    /// By name, the text of each item of "objects" and of "made", kept until it changes.
    std::map<std::string, std::string> objects_;
    std::map<std::string, std::string> made_;
};

} // namespace tracecmp::views
