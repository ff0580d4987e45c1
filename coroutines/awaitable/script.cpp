#include "coroutines/awaitable/script.hpp"

namespace tracecmp::awaitable::port {

Stepped TaskSteps::step(Scheduler& scheduler) {
    if (!body.step(scheduler)) return Stepped::ended;
    return scheduler.is_asked_for(engine::WaitKind::condition) ? Stepped::waits_for_condition
                                                               : Stepped::suspended;
}

void KeptWait::ask(Scheduler& scheduler, Where where) const {
    const auto& what = instruction.what;
    if (const auto* wait = std::get_if<Seconds>(&what))
        scheduler.wait_seconds(wait->duration, where);
    else if (std::holds_alternative<FixedUpdate>(what))
        scheduler.wait_fixed_update(where);
    else if (std::holds_alternative<EndOfFrame>(what))
        scheduler.wait_end_of_frame(where);
    else if (const auto* other = std::get_if<engine::CoroutineId>(&what))
        scheduler.wait_coroutine(*other, where);
    else if (const auto* condition = std::get_if<YieldInstruction::SharedCondition>(&what))
        scheduler.wait_condition(**condition, where);
    else
        scheduler.wait_next_frame(where);
}

KeptWait wait_for(YieldInstruction instruction) { return {{}, std::move(instruction)}; }

KeptChild wait_for(const IEnumerator& child) {
    return child ? KeptChild{{}, child.operator Task()} : KeptChild{};
}

} // namespace tracecmp::awaitable::port
