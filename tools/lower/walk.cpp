#include "tools/lower/walk.hpp"

#include <algorithm>

namespace tracecmp::lower {

bool has_yield(const Statement& statement) {
    bool found = statement.as<Yield>() != nullptr;
    each_block(statement, [&](const Block& block) { found = found || has_yield(block); });
    return found;
}

bool has_yield(const Block& block) {
    return std::ranges::any_of(block.statements, [](const Statement& it) { return has_yield(it); });
}

bool ends_in_jump(const Statements& statements) {
    if (statements.empty()) return false;
    const Statement& last = statements.back();
    if (const auto* block = last.as<Block>()) return ends_in_jump(block->statements);
    if (const auto* jump = last.as<Jump>()) return !jump->condition;
    return last.as<Exit>() != nullptr;
}

} // namespace tracecmp::lower
