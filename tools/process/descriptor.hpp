#pragma once

#include <string>
#include <utility>

namespace tracecmp::process {

/// Owns a file descriptor. -1 is none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_{number} {}
    ~Descriptor() { close(); }
    Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }
    void close() noexcept;
    /// Reads once, and closes it at its end. Says whether anything came.
    bool read_some(std::string& into);

private:
    int number_;
};

/// Both ends are closed on exec.
struct Pipe {
    /// Throws Trouble if there are no descriptors left.
    Pipe();

    Descriptor reading;
    Descriptor writing;
};

} // namespace tracecmp::process
