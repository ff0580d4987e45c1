#pragma once

namespace tracecmp::protocol {

/// Makes all that the program prints reach the parent at once, so that it is in order with the
/// events. That holds for stdout and std::cout. It holds for std::cerr and std::clog too, unless
/// the program calls sync_with_stdio(false), which gives them new buffers.
void send_output_in_order();

} // namespace tracecmp::protocol
