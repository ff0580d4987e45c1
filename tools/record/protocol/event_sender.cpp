#include "tools/record/protocol/event_sender.hpp"

#include <fmt/format.h>

#include "tools/support/reply.hpp"

namespace tracecmp::protocol {
void send_json(const trace::Json& json) { reply(trace::json_text(json)); }

EventNumber send_event(const trace::Event& event) {
    static constinit EventNumber next = 0;
    send_json(trace::json_of(event));
    return next++;
}

void amend_result(EventNumber event, trace::CallResult result) {
    // Every co_await sends two of these, and formatting is much quicker than building a Json.
    reply(fmt::format(R"({{"amend":{},"result":"{}"}})", event, trace::word_for(result)));
}

void amend(EventNumber event, trace::Json changes) {
    changes["amend"] = event;
    send_json(changes);
}

} // namespace tracecmp::protocol
