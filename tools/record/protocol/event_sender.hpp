// Sends events to the parent. An event is sent as its call begins, so that whatever the call prints
// comes after it. What came of the call is sent later, as an amendment.
#pragma once

#include <cstddef>

#include "tools/trace/json_keys.hpp"

namespace tracecmp::protocol {

/// Events are numbered from 0 as they are sent.
using EventNumber = std::size_t;

EventNumber send_event(const trace::Event& event);

void amend_result(EventNumber event, trace::CallResult result);
/// `changes` has some of an event's keys.
void amend(EventNumber event, trace::Json changes);

/// For any other reply.
void send_json(const trace::Json& json);

} // namespace tracecmp::protocol
