// Division of whole numbers, as C# has it. In C++ these cases are undefined.
//
// C#'s other operators wrap around when they overflow. C++'s do the same if the code is compiled
// with -fwrapv, so a port writes them as they are.
#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

#include "coroutines/unity/exceptions.hpp"

namespace tracecmp::unity {

template <std::integral Whole> void check_division(Whole dividend, Whole divisor) {
    if (divisor == 0) throw DivideByZeroException{};
    if constexpr (std::is_signed_v<Whole>) {
        if (divisor == -1 && dividend == std::numeric_limits<Whole>::min())
            throw OverflowException{};
    }
}

template <std::integral Whole> Whole divide(Whole dividend, Whole divisor) {
    check_division(dividend, divisor);
    return dividend / divisor;
}

template <std::integral Whole> Whole remainder_of(Whole dividend, Whole divisor) {
    check_division(dividend, divisor);
    return dividend % divisor;
}

} // namespace tracecmp::unity
