#include "tools/record/protocol/mistakes/misuse.hpp"

#include <utility>

#include <fmt/format.h>

#include "tools/record/protocol/event_sender.hpp"

namespace tracecmp::protocol {
namespace {

/// The end of a sentence that names the coroutine.
std::string_view how_frame_was_freed(const Coroutine& coroutine) {
    return coroutine.is_destroyed
               ? "whose frame destroy() has already freed."
               : "whose frame destroyed itself when its body ended, because final_suspend did not "
                 "suspend. Return std::suspend_always from final_suspend to keep the frame.";
}

} // namespace

void report_mistake(trace::Mistake::Kind kind, const Site& where, std::string text) {
    send_json({{"mistake",
                json_of(trace::Mistake{kind, where.line(), where.file_name(), std::move(text)})}});
}

bool forbids(const Coroutine& coroutine, std::string_view member) {
    return coroutine.is_freed ||
           ((coroutine.has_ended || coroutine.is_running) && member == "resume");
}

void report_misuse(Coroutine& coroutine, std::string_view member, const Site& where) {
    using enum trace::Mistake::Kind;
    coroutine.is_misused = true;
    if (coroutine.is_freed) {
        report_mistake(use_after_free, where,
                       fmt::format("{}() is called on {}, {}", member, coroutine.title(),
                                   how_frame_was_freed(coroutine)));
        return;
    }
    report_mistake(bad_resume, where,
                   coroutine.title() +
                       (coroutine.has_ended
                            ? " is resumed after its end. Ask done() before each resume()."
                            : " is resumed while it runs. Only a suspended coroutine may be."));
}

void report_use_after_free(Coroutine& coroutine, const Site& where) {
    if (std::exchange(coroutine.is_misused, true)) return;
    report_mistake(trace::Mistake::Kind::use_after_free, where,
                   fmt::format("This uses memory of {}, {}", coroutine.title(),
                               how_frame_was_freed(coroutine)));
}

} // namespace tracecmp::protocol
