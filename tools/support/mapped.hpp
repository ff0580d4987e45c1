#pragma once

#include <functional>
#include <ranges>
#include <type_traits>
#include <vector>

namespace tracecmp {

/// What `convert` gives for each item. It is called once for each, and in order.
auto mapped(auto&& items, const auto& convert) {
    std::vector<std::decay_t<decltype(std::invoke(convert, *items.begin()))>> results;
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): a view may not know its size.
    for (auto&& item : items) results.push_back(std::invoke(convert, item));
    return results;
}

} // namespace tracecmp
