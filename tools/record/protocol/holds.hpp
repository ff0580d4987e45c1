// What a coroutine holds as it suspends: the `holds` row of a story.
#pragma once

#include <functional>

#include "tools/inspect/live_frame.hpp"
#include "tools/record/protocol/coroutine.hpp"

namespace tracecmp::protocol {

struct HoldsReader {
    const inspect::Memory* memory = nullptr;
    /// Whether to keep out the insides of a class that is defined in that file.
    std::function<bool(std::string_view file)> is_folded;
    /// Whether the object at that address, which the coroutine refers to, has died.
    std::function<bool(Address)> is_dead;

    /// Gives the event its `fields` and its `outside`: the resume index, the parameters, the
    /// captures, the locals, and the promise's members as in "promise.value".
    void read(const Coroutine& coroutine, const inspect::LiveFrame& frame,
              trace::Event& event) const;
};

} // namespace tracecmp::protocol
