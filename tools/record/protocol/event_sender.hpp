// Sends events to the parent. An event is sent as its call begins, so that whatever the call prints
// comes after it. What came of the call is sent later, as an amendment.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tools/trace/event.hpp"
#include "tools/trace/trace.hpp"

namespace tracecmp::protocol {

/// Events are numbered from 0 as they are sent.
using EventNumber = std::size_t;

EventNumber send_event(const trace::Event& event);

void amend_result(EventNumber event, trace::CallResult result);
/// That await_suspend has passed control to the coroutine with this id.
void amend_transfer(EventNumber event, int id);
void amend_line(EventNumber event, int line);
void amend_owner(EventNumber event, const std::string& owner);
void amend_bytes(EventNumber event, std::size_t bytes);
void send_mistake(const trace::Mistake& mistake);
void send_layout(const trace::Layout& layout);
void send_error_text(std::string_view text);

} // namespace tracecmp::protocol
