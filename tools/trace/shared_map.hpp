// A map from names to values that is cheap to copy, because copies share whatever they have in
// common (a persistent hash trie). Each frame has its own copy of the scene's objects, so a run
// costs time and memory for what changes, and not for every object in every frame.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

namespace tracecmp::trace {

template <class Value> class SharedMap {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool contains(const std::string& name) const { return find(name) != nullptr; }

    /// Null if there is none.
    [[nodiscard]] const Value* find(const std::string& name) const {
        const Node* node = root_.get();
        for (std::size_t depth = 0; depth < leaf_depth; ++depth)
            node = child_of(node, branch_for(name, depth));
        return value_in(node, name);
    }

    /// For writing, which counts as a change. The reference is valid until this name is written
    /// again, or the map is copied.
    Value& operator[](const std::string& name) {
        const Value* old = find(name);
        const auto value = std::make_shared<Value>(old != nullptr ? *old : Value{});
        if (old == nullptr) ++size_;
        own_leaf(name).values[name] = value;
        return *value;
    }

    void erase(const std::string& name) {
        if (contains(name)) size_ -= own_leaf(name).values.erase(name);
    }

    /// The names, in order, that were written or erased in one of the two maps and not in the
    /// other. Between a map and a later copy of it, the time depends only on how many those are.
    [[nodiscard]] std::vector<std::string> changed_since(const SharedMap& earlier) const {
        std::vector<std::string> names;
        add_changed(earlier.root_.get(), root_.get(), names);
        std::ranges::sort(names);
        names.erase(std::ranges::unique(names).begin(), names.end());
        return names;
    }

    /// In order.
    [[nodiscard]] std::vector<std::string> names() const { return changed_since({}); }

private:
    static constexpr std::size_t bits_per_level = 3;
    static constexpr std::size_t branches = 1U << bits_per_level;
    static constexpr std::size_t leaf_depth = 4;

    /// A leaf has only values, and any other node only children.
    struct Node {
        std::array<std::shared_ptr<const Node>, branches> children;
        std::map<std::string, std::shared_ptr<const Value>> values;
    };

    /// Replaces the nodes on the way to the name's leaf with copies that no other map shares.
    Node& own_leaf(const std::string& name) {
        std::shared_ptr<const Node>* link = &root_;
        for (std::size_t depth = 0;; ++depth) {
            const auto copy = std::make_shared<Node>(*link ? **link : Node{});
            *link = copy;
            if (depth == leaf_depth) return *copy;
            link = &copy->children[branch_for(name, depth)];
        }
    }

    static std::size_t branch_for(const std::string& name, std::size_t depth) {
        return (std::hash<std::string>{}(name) >> (depth * bits_per_level)) % branches;
    }

    static const Node* child_of(const Node* node, std::size_t branch) {
        return node != nullptr ? node->children[branch].get() : nullptr;
    }

    static const Value* value_in(const Node* leaf, const std::string& name) {
        return leaf != nullptr && leaf->values.contains(name) ? leaf->values.at(name).get()
                                                              : nullptr;
    }

    static void add_changed(const Node* one, const Node* other, std::vector<std::string>& names) {
        if (one == other) return;
        for (const Node* node : {one, other}) {
            if (node == nullptr) continue;
            for (const std::string& name : node->values | std::views::keys) {
                if (value_in(one, name) != value_in(other, name)) names.push_back(name);
            }
        }
        for (std::size_t branch = 0; branch < branches; ++branch)
            add_changed(child_of(one, branch), child_of(other, branch), names);
    }

    std::shared_ptr<const Node> root_;
    std::size_t size_ = 0;
};

} // namespace tracecmp::trace
