#include "tools/record/inspector.hpp"

#include <ranges>
#include <typeinfo>
#include <utility>

#include "lowered/runtime/field.hpp"
#include "tools/inspect/live_frame.hpp"
#include "tools/record/machine_reader.hpp"

namespace tracecmp::record {

using inspect::Address;
using inspect::address_of;
using inspect::LiveFrame;

Inspector::Inspector(const AllocationMeter& meter, Body body, bool thorough)
    : meter_{&meter}, memory_{[&meter](Address address) { return meter.block_at(address); }},
      body_{body}, thorough_{thorough} {}

void Inspector::before_first_step() {
    std::erase_if(used_, [this](Address address) {
        const std::optional<LiveFrame> frame = LiveFrame::at(memory_, address);
        return frame && frame->clear_if_not_started();
    });
}

void Inspector::after_step(trace::Step& step, const void* body) {
    if (body_ == Body::machine) {
        if (thorough_) read_machine(step, body);
    } else if (thorough_ || step.coroutine.empty()) {
        read_frame(step, body);
    }
}

void Inspector::coroutine_ended(int id) {
    const auto frame = frames_.extract(id);
    if (frame && meter_->is_pooled(frame.mapped())) used_.insert(frame.mapped());
}

void Inspector::report_into(trace::Ending& ending) {
    ending.layouts = std::move(layouts_);
    if (lacks_debug_information_) {
        ending.notices.emplace_back("its frames cannot be read, as the program has no debug "
                                    "information for them: build it with GCC and -g, unstripped");
    }
}

std::optional<Address> Inspector::find_frame(const void* body) const {
    const auto is_frame = [this](Address address) { return looks_like_frame(memory_, address); };
    if (body_ == Body::frame && body != nullptr) {
        if (meter_->is_pooled(address_of(body))) return address_of(body);
        const std::optional<inspect::Block> block = memory_.block_at(address_of(body));
        return block && is_frame(block->start) ? std::optional{block->start} : std::nullopt;
    }
    if (body_ == Body::unrelated) {
        for (const Address address : meter_->recent_blocks()) {
            if (is_frame(address)) return address;
        }
        return {};
    }
    // A generator that ended in its first step. Its frame is the newest whose body is over.
    for (const Address address : meter_->recent_blocks() | std::views::reverse) {
        if (is_frame(address) && memory_.pointer(address) == Address{0}) return address;
    }
    return {};
}

void Inspector::read_frame(trace::Step& step, const void* body) {
    const auto known = frames_.find(step.id);
    const bool is_new = known == frames_.end();
    if (!is_new && step.result != engine::StepResult::suspended) return;
    const std::optional<Address> address = is_new ? find_frame(body) : known->second;
    if (!address) return;
    std::optional<LiveFrame> frame = LiveFrame::at(memory_, *address);
    if (!frame) {
        if (thorough_ && looks_like_frame(memory_, *address)) lacks_debug_information_ = true;
        return;
    }

    if (is_new) frame = frame->outermost();
    // Otherwise it has the name of the function in which it first suspended, which is its own.
    if (step.coroutine.empty() || frame->address() != *address) step.coroutine = frame->name();
    if (!thorough_) return;
    frames_[step.id] = frame->address();
    keep_layout(*frame, step.coroutine);
    if (step.result != engine::StepResult::suspended) return;

    std::vector<LiveFrame> visited;
    step.fields = frame->fields(visited);
    for (const LiveFrame& inner : visited | std::views::drop(1)) keep_layout(inner, inner.name());
}

void Inspector::keep_layout(const LiveFrame& frame, const std::string& name) {
    if (!laid_out_.insert(&frame.type()).second) return;
    layouts_.push_back(frame.layout(!meter_->is_pooled(frame.address())));
    layouts_.back().coroutine = name;
}

void Inspector::read_machine(const trace::Step& step, const void* body) {
    const auto keep = [this](const lowered::Object& machine, const std::string& name) {
        const auto block = memory_.block_at(address_of(&machine));
        if (!block || !laid_out_.insert(&typeid(machine)).second) return;
        layouts_.push_back(machine_layout(machine, *block, name));
    };
    const lowered::Object& machine = *static_cast<const lowered::IEnumerator*>(body);
    keep(machine, step.coroutine);
    // An iterator that it walks itself never has a step of its own.
    for (const lowered::Field& field : machine.fields()) {
        const auto* inner = std::get_if<const lowered::Object*>(&field.value);
        if (inner == nullptr || *inner == nullptr || !(*inner)->type().contains(">d__")) continue;
        keep(**inner, method_name((*inner)->type(), step.coroutine));
    }
}

} // namespace tracecmp::record
