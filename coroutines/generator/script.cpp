#include "coroutines/generator/script.hpp"

namespace tracecmp::generator::port {

Stepped GeneratorSteps::step() {
    if (position)
        ++*position;
    else
        position.emplace(body.begin());
    if (*position == std::default_sentinel) return Stepped::ended;
    return std::holds_alternative<engine::Condition*>((**position).what)
               ? Stepped::waits_for_condition
               : Stepped::suspended;
}

KeptWait::operator Wait() const {
    const auto& what = instruction.what;
    if (const auto* wait = std::get_if<Seconds>(&what)) return {*wait, where};
    if (const auto* wait = std::get_if<FixedUpdate>(&what)) return {*wait, where};
    if (const auto* wait = std::get_if<EndOfFrame>(&what)) return {*wait, where};
    if (const auto* other = std::get_if<engine::CoroutineId>(&what)) return {*other, where};
    if (const auto* condition = std::get_if<YieldInstruction::SharedCondition>(&what))
        return {**condition, where};
    return {NextFrame{}, where};
}

KeptWait wait_for(YieldInstruction instruction, std::source_location where) {
    return {std::move(instruction), where};
}

KeptChild::operator Wait() {
    return child ? Wait{*std::move(child), where} : Wait{NextFrame{}, where};
}

KeptChild wait_for(const IEnumerator& child, std::source_location where) {
    if (!child) return {std::nullopt, where};
    return {child.operator std::generator<Wait>(), where};
}

} // namespace tracecmp::generator::port
