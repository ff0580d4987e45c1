#pragma once

#include <exception>
#include <expected>
#include <string>
#include <utility>
#include <vector>

namespace tracecmp::jobs {

/// What the user should know besides the answer, a line each. They may hold anyone's text.
using Notices = std::vector<std::string>;

/// A job that fails keeps its notices, because they often explain the failure.
template <class Value> struct Result {
    /// Or what the job threw, which for bad input is Trouble.
    std::expected<Value, std::exception_ptr> value;
    Notices notices;
};

/// Calls `work` with the notices that it may add to.
template <class Work>
auto result_of(const Work& work) -> Result<std::invoke_result_t<Work, Notices&>> {
    Notices notices;
    try {
        return {work(notices), std::move(notices)};
    } catch (...) {
        return {std::unexpected{std::current_exception()}, std::move(notices)};
    }
}

/// For a job that builds on another: takes over its notices, and throws what it has thrown.
template <class Value> Value value_of(Result<Value> result, Notices& notices) {
    notices.insert(notices.end(), result.notices.begin(), result.notices.end());
    if (!result.value) std::rethrow_exception(result.value.error());
    return std::move(*result.value);
}

} // namespace tracecmp::jobs
