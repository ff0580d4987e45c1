#include "tools/record/protocol/event_sender.hpp"

#include <cstdio>
#include <iostream>
#include <streambuf>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/record/protocol/turn.hpp"
#include "tools/support/reply.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/vocabulary.hpp"

namespace tracecmp::protocol {
namespace {

using trace::Json;

void send_json(const Json& json) { reply(trace::json_text(json)); }

/// Sends what is written to it as replies, which the parent can tell from the standard output.
class ErrorBuffer final : public std::streambuf {
protected:
    std::streamsize xsputn(const char* text, std::streamsize count) override {
        const Turn turn;
        send_json({{"stderr", std::string_view{text, static_cast<std::size_t>(count)}}});
        return count;
    }

    int_type overflow(int_type letter) override {
        const char byte = traits_type::to_char_type(letter);
        if (letter != traits_type::eof()) xsputn(&byte, 1);
        return traits_type::not_eof(letter);
    }
};

} // namespace

EventNumber EventSender::send(const trace::Event& event) {
    send_json(trace::event_to_json(event));
    return next_++;
}

void amend_result(EventNumber event, trace::CallResult result) {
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

void send_output_in_order() {
    mark_replies();
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout.setf(std::ios::unitbuf);    // For a program that calls sync_with_stdio(false).
    auto* const errors = new ErrorBuffer; // The streams outlive every static object.
    std::cerr.rdbuf(errors);
    std::clog.rdbuf(errors);
}

} // namespace tracecmp::protocol
