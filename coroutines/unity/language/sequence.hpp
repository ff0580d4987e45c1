#pragma once

#include <cstddef>
#include <functional>
#include <generator>
#include <iterator>
#include <utility>

#include "coroutines/unity/ref.hpp"

namespace tracecmp::unity {

/// C#'s IEnumerable<T>, as an iterator method returns it. It can be walked any number of times,
/// and a std::generator only once. So it keeps the arguments, and makes a generator for each walk.
template <class T> class Sequence {
    using Start = std::function<std::generator<T>()>;

public:
    Sequence() = default;
    Sequence(std::nullptr_t) {}
    /// `body` is a lambda that takes the arguments, and has the method's co_yields.
    template <class Body, class... Arguments>
        requires std::is_invocable_r_v<std::generator<T>, const Body&, Arguments...>
    Sequence(Body body, Arguments... arguments)
        : start_{[body, arguments...] { return body(arguments...); }} {}

    /// One walk. It has its own copy of the lambda, which the generator's frame points to.
    class Walk {
    public:
        explicit Walk(Start start) : start_{std::move(start)} {}
        Walk(const Walk&) = delete;
        Walk& operator=(const Walk&) = delete;
        ~Walk() = default;

        T operator*() const { return *position_; }
        void operator++() { ++position_; }
        bool operator==(std::default_sentinel_t end) const { return position_ == end; }

    private:
        Start start_;
        std::generator<T> items_ = start_();
        decltype(items_.begin()) position_ = items_.begin();
    };

    [[nodiscard]] Walk begin() const {
        if (!start_) throw_null_reference();
        return Walk{start_};
    }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

    bool operator==(std::nullptr_t) const { return !start_; }

private:
    Start start_;
};

} // namespace tracecmp::unity
