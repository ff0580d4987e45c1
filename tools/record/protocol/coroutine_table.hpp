// The watched program's coroutines, by their frames' addresses. A coroutine stays here after its
// frame is freed, until another frame takes its place, so that a late use of its handle can be
// named.
#pragma once

#include <map>
#include <memory>

#include "tools/record/protocol/coroutine.hpp"

namespace tracecmp::protocol {

class CoroutineTable {
public:
    /// It takes the place of whichever coroutine had that frame before.
    void set_frame_address(const std::shared_ptr<Coroutine>& coroutine, Address frame);
    void forget(Address frame) { by_frame_.erase(frame); }

    /// Each of these two is null if there is none.
    [[nodiscard]] std::shared_ptr<Coroutine> with_frame(Address frame) const;
    /// The one whose frame holds an address, and is not yet freed.
    [[nodiscard]] std::shared_ptr<Coroutine> around(Address address) const;
    /// Those whose frames are not yet freed.
    [[nodiscard]] std::vector<std::shared_ptr<Coroutine>> alive() const;

private:
    std::map<Address, std::shared_ptr<Coroutine>> by_frame_;
};

} // namespace tracecmp::protocol
