#include "tools/process/descriptor.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "tools/support/trouble.hpp"

namespace tracecmp::process {

void Descriptor::close() noexcept {
    if (is_open()) ::close(std::exchange(number_, -1));
}

bool Descriptor::read_some(std::string& into) {
    std::array<char, 65536> buffer; // NOLINT(*-member-init): read() fills it.
    const ssize_t count = read(number_, buffer.data(), buffer.size());
    if (count > 0) into.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) close();
    return count > 0;
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw Trouble{"cannot make a pipe: {}", std::generic_category().message(errno)};
    reading = Descriptor{ends[0]};
    writing = Descriptor{ends[1]};
}

} // namespace tracecmp::process
