#include "lowered/runtime/script.hpp"

namespace tracecmp::lowered::port {

Ref<Coroutine> MonoBehaviour::start_coroutine(const Ref<IEnumerator>& routine,
                                              std::string_view name) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-*): its first step may assign to `routine`.
    const Ref<IEnumerator> body = routine;
    if (!body) throw unity::NullReferenceException{"StartCoroutine was given null"};
    if (!can_start_coroutine()) return nullptr;
    const engine::CoroutineId id = Game::current().runner.start(own_coroutines(), Routine{body});
    note_started(id, name, body);
    return id ? make<Coroutine>(id) : nullptr;
}

void MonoBehaviour::stop_coroutine(const Ref<Coroutine>& coroutine) {
    stop_started(coroutine ? coroutine->id : engine::CoroutineId{});
}

void MonoBehaviour::stop_coroutine(const Ref<IEnumerator>& routine) { stop_started(routine); }

} // namespace tracecmp::lowered::port
