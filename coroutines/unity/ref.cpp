#include "coroutines/unity/ref.hpp"

#include "coroutines/unity/exceptions.hpp"

namespace tracecmp::unity {

void throw_null_reference() {
    const engine::AllocationLabel label{engine::Purpose::engine};
    throw NullReferenceException{};
}

// A finished state machine still refers to its finished child, so deep nesting leaves
// a long chain. Past a modest depth the rest of it is put off, which spares the stack.
void Counted::collect(Counted* garbage) {
    constexpr int deepest = 64;
    static constinit thread_local int depth = 0;
    static constinit thread_local engine::EngineVector<Counted*>* put_off = nullptr;

    if (depth == deepest) {
        put_off->push_back(garbage);
        return;
    }
    ++depth;
    if (depth > 1) {
        delete garbage;
    } else {
        engine::EngineVector<Counted*> rest;
        put_off = &rest;
        delete garbage;
        while (!rest.empty()) {
            const Counted* next = rest.back();
            rest.pop_back();
            delete next;
        }
        put_off = nullptr;
    }
    --depth;
}

} // namespace tracecmp::unity
