#include "tools/record/protocol/event_sender.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/support/reply.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::protocol {
namespace {

using trace::Json;

void send_json(const Json& json) { reply(trace::json_text(json)); }

} // namespace

EventNumber send_event(const trace::Event& event) {
    static constinit EventNumber next = 0;
    send_json(trace::event_to_json(event));
    return next++;
}

void amend_result(EventNumber event, trace::CallResult result) {
    // Every co_await sends two of these, and formatting is much quicker than building a Json.
    reply(fmt::format(R"({{"amend":{},"result":"{}"}})", event, trace::word_for(result)));
}

void amend_transfer(EventNumber event, int id) {
    send_json({{"amend", event},
               {"result", trace::word_for(trace::CallResult::transferred)},
               {"transfer", id}});
}

void amend_line(EventNumber event, int line) { send_json({{"amend", event}, {"line", line}}); }

void amend_owner(EventNumber event, const std::string& owner) {
    send_json({{"amend", event}, {"of", owner}});
}

void amend_bytes(EventNumber event, std::size_t bytes) {
    send_json({{"amend", event}, {"bytes", bytes}});
}

void send_mistake(const trace::Mistake& mistake) {
    send_json({{"mistake", trace::mistake_to_json(mistake)}});
}

void send_layout(const trace::Layout& layout) {
    send_json({{"layouts", Json::array({trace::layout_to_json(layout)})}});
}

void send_error_text(std::string_view text) { send_json({{"stderr", text}}); }

} // namespace tracecmp::protocol
