#include "tools/record/protocol/standard_streams.hpp"

#include <cstdio>
#include <iostream>
#include <streambuf>

#include "tools/record/protocol/event_sender.hpp"
#include "tools/record/protocol/turn.hpp"
#include "tools/support/reply.hpp"

namespace tracecmp::protocol {
namespace {

/// Sends what is written to it as replies, which the parent can tell from the standard output.
class ErrorBuffer final : public std::streambuf {
protected:
    std::streamsize xsputn(const char* text, std::streamsize count) override {
        const Turn turn;
        send_error_text({text, static_cast<std::size_t>(count)});
        return count;
    }

    int_type overflow(int_type character) override {
        const char byte = traits_type::to_char_type(character);
        if (character != traits_type::eof()) xsputn(&byte, 1);
        return traits_type::not_eof(character);
    }
};

} // namespace

void send_output_in_order() {
    mark_replies();
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout.setf(std::ios::unitbuf);    // For a program that calls sync_with_stdio(false).
    auto* const errors = new ErrorBuffer; // The streams outlive every static object.
    std::cerr.rdbuf(errors);
    std::clog.rdbuf(errors);
}

} // namespace tracecmp::protocol
