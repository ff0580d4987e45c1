// What Unity does with an IEnumerator: call MoveNext, look at Current, and make the coroutine wait
// for what it finds there. It never calls Dispose.
#pragma once

#include <utility>

#include "coroutines/engine/scheduler.hpp"
#include "lowered/runtime/enumerator.hpp"

namespace tracecmp::lowered {

class Routine {
public:
    explicit Routine(Ref<IEnumerator> machine) : machine_{std::move(machine)} {}

    bool step(Runner& runner);

    /// The IEnumerator.
    [[nodiscard]] const void* address() const { return machine_.get(); }

private:
    Ref<IEnumerator> machine_;
    /// The scheduler may point into it, and anyone who calls MoveNext can replace Current.
    Ref<Object> yielded_;
};

} // namespace tracecmp::lowered

extern template class tracecmp::engine::Scheduler<tracecmp::lowered::Routine>;
