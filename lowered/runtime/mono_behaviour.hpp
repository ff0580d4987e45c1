#pragma once

#include <utility>

#include "coroutines/engine/behaviour.hpp"
#include "lowered/runtime/yield_instructions.hpp"

namespace tracecmp::lowered {

/// The engine's Behaviour under Unity's names: what `this` is in the C# original.
class MonoBehaviour : public engine::BasicBehaviour<Runner, Routine> {
public:
    using BasicBehaviour::BasicBehaviour;

    /// Null if the routine ended without yielding. Otherwise the wrapper is allocated, whether
    /// or not the caller keeps it.
    Ref<Coroutine> StartCoroutine(Ref<IEnumerator> routine) {
        const engine::CoroutineId id = start(Routine{std::move(routine)});
        if (!id) return nullptr;
        return make<Coroutine>(id);
    }

    void StopCoroutine(const Ref<Coroutine>& coroutine) {
        if (!coroutine) throw NullReferenceException{"StopCoroutine was given null"};
        stop(coroutine->id);
    }

    void StopAllCoroutines() { stop_all(); }
};

} // namespace tracecmp::lowered
