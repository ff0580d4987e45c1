// Results go to stdout, and all else to stderr, through tell().
#pragma once

#include <cstdint>
#include <string_view>

#include "tools/cli/command.hpp"
#include "tools/support/tell.hpp"
#include "tools/views/terminal.hpp"

namespace tracecmp::cli {

/// Writes a result. If the reader has gone, as `head` does, the rest is dropped quietly. Any other
/// failure, such as a full disk, throws Trouble.
void print(std::string_view text);
void flush();

/// --color and --width.
Flags terminal_flags();
views::Terminal terminal_from(const Invocation& invocation);

enum class Format : std::uint8_t { table, json };
Flags format_flags();
Format format_from(const Invocation& invocation);

} // namespace tracecmp::cli
