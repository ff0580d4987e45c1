#include "tools/support/reply.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include <sys/uio.h>

namespace tracecmp {
namespace {

constexpr int reply_descriptor = 3;

constinit std::string_view mark_in_use;

iovec piece_of(std::string_view text) { return {const_cast<char*>(text.data()), text.size()}; }

} // namespace

void mark_replies() noexcept { mark_in_use = reply_mark; }

void reply(std::string_view line) noexcept {
    std::array<std::string_view, 3> left{mark_in_use, line, "\n"};
    while (!left.back().empty()) {
        // In one call, so that no other writer gets between the pieces of a short line.
        const std::array pieces{piece_of(left[0]), piece_of(left[1]), piece_of(left[2])};
        const ssize_t count = writev(reply_descriptor, pieces.data(), pieces.size());
        if (count < 0 && errno != EINTR) std::_Exit(EXIT_FAILURE);
        auto written = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        for (std::string_view& piece : left) {
            const std::size_t taken = std::min(written, piece.size());
            piece.remove_prefix(taken);
            written -= taken;
        }
    }
}

} // namespace tracecmp
