#include "tools/trace/garbage_causes.hpp"

#include <algorithm>
#include <string_view>

namespace tracecmp::trace {
namespace {

/// Empty if the cause is not a known one. A use says more than a kind, so it is tried first.
std::string_view cause_of(const SiteObjects& objects) {
    if (objects.use == "LINQ") return "LINQ allocates in each call: write a for loop in its place.";
    if (objects.use == "yield") return "A boxed yield: yield null, which waits one frame too.";
    if (objects.use == "format")
        return "Boxes from formatting: call ToString() on each value, or use SetText.";
    if (objects.use == "append")
        return "A growing string: use a StringBuilder, or set maxVisibleCharacters.";

    if (objects.kind == "wait object") {
        if (objects.seconds_vary)
            return "A wait whose length changes: yield null in a loop that counts the time.";
        const bool is_unknown = objects.type == "WaitForSeconds" && !objects.seconds;
        return is_unknown ? "" : "A wait that could be cached: make it once, and yield that one.";
    }
    if (objects.kind == "closure" || objects.kind == "delegate")
        return "A closure or delegate: make it once, and keep what it needs in fields.";
    if (objects.kind == "enumerator")
        return "A boxed enumerator: loop over the List or array, not over an interface.";
    if (objects.kind == "Coroutine") {
        return objects.frames == objects.last_frame - objects.first_frame + 1
                   ? "A start every frame: start one coroutine, and let it loop."
                   : "A start again and again: start one coroutine, and let it loop.";
    }
    if (objects.kind == "array" && objects.is_modelled)
        return "Unity returns a new array from each call: call it once, and keep that.";
    if (objects.kind == "string")
        return "A new string each time: make it only on a change, or use SetText.";
    return {};
}

} // namespace

std::vector<std::string> known_causes(const Site& site) {
    // The pieces of a growing string are no cause of their own.
    const bool appends = std::ranges::contains(site.objects, "append", &SiteObjects::use);
    std::vector<std::string> causes;
    for (const SiteObjects& objects : site.objects) {
        if (!objects.recurs() || (appends && objects.kind == "string" && objects.use.empty()))
            continue;
        const std::string_view cause = cause_of(objects);
        if (!cause.empty() && !std::ranges::contains(causes, cause)) causes.emplace_back(cause);
    }
    return causes;
}

} // namespace tracecmp::trace
