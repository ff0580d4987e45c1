// The exceptions of C#, as far as scripts throw and catch them. One that leaves a coroutine ends it
// and is logged by its message, so each default message is the one that Mono gives.
#pragma once

#include <stdexcept>

#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity {

struct Exception : std::runtime_error {
    explicit Exception(Text message) : std::runtime_error{message.to_utf8()} {}
};

struct NullReferenceException : Exception {
    using Exception::Exception;
    NullReferenceException() : Exception{"Object reference not set to an instance of an object"} {}
};

struct IndexOutOfRangeException : Exception {
    using Exception::Exception;
    IndexOutOfRangeException() : Exception{"Index was outside the bounds of the array."} {}
};

struct DivideByZeroException : Exception {
    using Exception::Exception;
    DivideByZeroException() : Exception{"Attempted to divide by zero."} {}
};

struct OverflowException : Exception {
    using Exception::Exception;
    OverflowException() : Exception{"Arithmetic operation resulted in an overflow."} {}
};

struct ArgumentException : Exception {
    using Exception::Exception;
};

struct ArgumentOutOfRangeException : ArgumentException {
    using ArgumentException::ArgumentException;
};

struct InvalidOperationException : Exception {
    using Exception::Exception;
};

/// Unity's own: the object has been destroyed.
struct MissingReferenceException : Exception {
    using Exception::Exception;
};

} // namespace tracecmp::unity
