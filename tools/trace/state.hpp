// What scripts hold, beyond the plain values of one script's fields. A run records it as changes to
// paths, such as "prices[0]". docs/reference/verdict.md says what the paths and the values are.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tools/trace/frame.hpp"

namespace tracecmp::trace {

/// The state of one run, as it is after the latest frame.
class State {
public:
    /// `frame` is null if the run had no more.
    void advance(const Frame* frame);

    /// Null if the run has nothing there, or does not record it.
    [[nodiscard]] const Value* find(std::string_view path) const;
    /// The paths that the latest frame has given a value, in the order in which it did.
    [[nodiscard]] const std::vector<std::string>& just_set() const { return just_set_; }

private:
    std::map<std::string, Value, std::less<>> values_;
    std::vector<std::string> just_set_;
};

/// Whether the runs disagree on which earlier path holds this same object. False if either run does
/// not record that path.
bool name_different_objects(const Reference& a, const State& of_a, const Reference& b,
                            const State& of_b);

/// What a whole run has said about its state. A verdict needs it to tell what was not compared.
class StateCoverage {
public:
    void add(const Frame& frame);

    /// The outermost places at which this run changes a plain value that `other` never records.
    [[nodiscard]] std::vector<std::string> changes_missed_by(const StateCoverage& other) const;
    /// The places at which both hold a delegate, and this run has a lambda that `other` has not.
    [[nodiscard]] std::vector<std::string> lambdas_missed_by(const StateCoverage& other) const;

private:
    /// Whether it is in a variable that a lambda has captured. A port keeps those as it likes, as
    /// it does a coroutine's locals.
    [[nodiscard]] bool is_captured(std::string_view path) const;

    struct History {
        /// Whether it got its first value while the run went on, and that value is plain.
        bool appeared = false;
        /// Whether it got a plain value after its first.
        bool changed = false;
        std::set<std::string> lambdas;
    };
    std::map<std::string, History, std::less<>> places_;
};

} // namespace tracecmp::trace
