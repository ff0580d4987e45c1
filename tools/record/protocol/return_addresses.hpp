#pragma once

#include <functional>

#include <unwind.h>

#include "tools/inspect/memory.hpp"

namespace tracecmp::protocol {

/// The return address of the innermost call on this thread for which `is_wanted` is true, or 0.
inline inspect::Address find_return_address(std::function<bool(inspect::Address)> is_wanted) {
    struct Search {
        std::function<bool(inspect::Address)> is_wanted;
        inspect::Address found = 0;
    } search{std::move(is_wanted)};
    const auto visit = [](_Unwind_Context* call, void* data) {
        Search& it = *static_cast<Search*>(data);
        if (!it.is_wanted(_Unwind_GetIP(call))) return _URC_NO_REASON;
        it.found = _Unwind_GetIP(call);
        return _URC_NORMAL_STOP;
    };
    _Unwind_Backtrace(visit, &search);
    return search.found;
}

} // namespace tracecmp::protocol
