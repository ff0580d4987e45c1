#include "tools/lower/scopes.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "tools/lower/desugar.hpp"
#include "tools/lower/walk.hpp"

namespace tracecmp::lower {
namespace {

class ScopeFinder {
public:
    ScopeFinder(const Method& method, Dialect dialect)
        : method_{with_only_jumps(method)}, dialect_{dialect} {
        found_.scope_around.resize(method.functions.size());
        found_.outside.resize(method.functions.size());
    }

    Scopes find() && {
        enter_function(0);
        return std::move(found_);
    }

private:
    void enter_function(FunctionId id) {
        const Function& function = method_.functions[id];
        if (current_) {
            found_.scopes[*current_].functions.push_back(id);
            found_.scope_around[id] = *current_;
        }
        std::vector<VariableId> variables = function.parameters;
        if (function.self) variables.push_back(*function.self);
        open_functions_.push_back(id);
        enter_scope(function.body, {.repeats = true}, std::move(variables));
        open_functions_.pop_back();
    }

    void enter_scope(const Block& block, Scope scope, std::vector<VariableId> variables = {}) {
        scope.parent = current_;
        scope.function = open_functions_.back();
        scope.position = block.position;
        found_.scopes.push_back(std::move(scope));
        const auto outer = std::exchange(current_, found_.scopes.size() - 1);
        variables.insert(variables.end(), block.variables.begin(), block.variables.end());
        for (const VariableId variable : variables) scope_of_[variable] = *current_;
        for (const Statement& statement : block.statements) visit(statement);
        current_ = outer;
    }

    void visit(const Statement& statement) {
        if (const auto* define = statement.as<Define>()) enter_function(define->function);
        if (const auto* label = statement.as<Label>())
            labels_[label->label] = {*current_, found_.scopes.size()};
        each_expression(statement, [&](const Expression& it) {
            // A debug build keeps each condition in a temporary, which makes that a scope.
            if (dialect_.is_debug && statement.is<Jump>()) {
                enter_scope(block_of(Evaluate{it}), {});
            } else {
                visit(it);
            }
        });
        if (const auto* jump = statement.as<Jump>()) note_loop(jump->label);
        each_block(statement, [&](const Block& block) {
            if (!block.variables.empty()) {
                enter_scope(block, {.block = block.variables.front()});
            } else if (block.has_unlisted_variable) {
                enter_scope(block, {});
            } else {
                for (const Statement& inner : block.statements) visit(inner);
            }
        });
    }

    void visit(const Expression& node) {
        using enum Expression::Kind;
        if (node.kind == variable || node.kind == self || node.kind == binding) use(node.id);
        if (node.kind == lambda) enter_function(node.id);
        if (node.kind == local_call || node.kind == local_function) {
            for (const FunctionId inner : open_functions_)
                found_.outside[inner].local_functions.insert(node.id);
        }
        for (std::size_t turn = 0; turn < node.operands.size(); ++turn)
            visit(node.operands[node.evaluated(turn)]);
    }

    void use(VariableId variable) {
        // One that is declared outside the body, as in `: base(out var x)`, is in no block.
        if (!scope_of_.contains(variable)) return;
        const ScopeId id = scope_of_[variable];
        Scope& scope = found_.scopes[id];
        if (scope.function == open_functions_.back()) return;
        if (!std::ranges::contains(scope.captured, variable)) scope.captured.push_back(variable);
        for (auto inner = open_functions_.rbegin(); *inner != scope.function; ++inner)
            found_.outside[*inner].scopes.insert(id);
    }

    /// A jump to a label that has been passed makes a loop of the scopes since then.
    void note_loop(LabelId label) {
        const auto passed = labels_.find(label);
        if (passed == labels_.end()) return;
        auto& [around, next] = passed->second;
        for (; next < found_.scopes.size(); ++next)
            found_.scopes[next].repeats |= found_.scopes[next].parent == around;
    }

    struct PassedLabel {
        ScopeId around;
        /// The first scope after it that is not yet known to be in its loop.
        ScopeId next;
    };

    Method method_;
    Dialect dialect_;
    Scopes found_;
    std::optional<ScopeId> current_;
    std::vector<FunctionId> open_functions_;
    std::map<VariableId, ScopeId> scope_of_;
    std::map<LabelId, PassedLabel> labels_;
};

} // namespace

Scopes find_scopes(const Method& method, Dialect dialect) {
    return ScopeFinder{method, dialect}.find();
}

} // namespace tracecmp::lower
