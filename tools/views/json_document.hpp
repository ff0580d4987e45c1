// The document of --format json: the verdict, and each variant with its totals and its frames.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "tools/trace/json.hpp"

namespace tracecmp::views {

/// A scene may list all of its objects, or only those that changed since the frame before;
/// docs/reference/json.md describes both forms.
enum class ListObjects : std::uint8_t { all, changed };

/// A frame to a line, handed to `write` piece by piece.
void write_json(const trace::Comparison& comparison,
                const std::function<void(std::string_view)>& write,
                ListObjects list = ListObjects::all);

/// The value of its key "not_reached".
trace::Json not_reached_to_json(const trace::Comparison& comparison);

} // namespace tracecmp::views
