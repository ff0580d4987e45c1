// Mistakes with a coroutine's handle or its frame, and how any mistake is sent.
#pragma once

#include <string>
#include <string_view>

#include "tools/record/protocol/coroutine.hpp"
#include "tools/trace/ending.hpp"

namespace tracecmp::protocol {

/// `text` is whole sentences.
void report_mistake(trace::Mistake::Kind kind, const Site& where, std::string text);

/// Whether it is a mistake to call that member of the coroutine's handle now.
bool forbids(const Coroutine& coroutine, std::string_view member);
/// Names that mistake.
void report_misuse(Coroutine& coroutine, std::string_view member, const Site& where);

/// For any other use of its frame after that was freed.
void report_use_after_free(Coroutine& coroutine, const Site& where);

} // namespace tracecmp::protocol
