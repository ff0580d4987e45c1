// Whether a script's IEnumerators need to outlive a stop. Most scripts start each one just once.
// The port then hands the coroutine itself to the scheduler, which is cheaper and easier to follow.
#include "tools/port/script.hpp"

#include <algorithm>
#include <map>

#include "tools/lower/walk.hpp"
#include "tools/port/uses.hpp"

namespace tracecmp::port {
namespace {

// An IEnumerator cannot be started twice if each read that hands it on is one of these.
//
// A read right after its assignment:
//     running = Fade(); StartCoroutine(running);
// The only read of a variable that never changes, outside any loop:
//     IEnumerator After(IEnumerator first) { yield return first; }
class RestartFinder {
public:
    RestartFinder(const Script& script, const lower::Method& method)
        : script_{script}, method_{method}, uses_{find_uses(script, method)} {}

    bool finds_one() && {
        for (const lower::Function& function : method_.functions)
            look_in(function.body, /*may_repeat=*/false);
        return has_found_ || std::ranges::any_of(relied_on_, [&](VariableId id) {
                   return reads_of_[id] > 1 || uses_.changed.contains(id) ||
                          uses_.captured.contains(id) || uses_.references.contains(id);
               });
    }

private:
    void look_in(const lower::Block& block, bool may_repeat) {
        may_repeat |= has_label(block);
        const lower::Statement* previous = nullptr;
        for (const lower::Statement& statement : block.statements) {
            const bool is_loop = statement.is<lower::Loop, lower::Foreach>();
            std::vector<const Expression*> reads;
            lower::each_expression(statement, [&](const Expression& it) { add_reads(it, reads); });
            for (const Expression* read : reads) {
                const bool is_fresh = reads.size() == 1 && !is_loop && previous != nullptr &&
                                      assigns(*previous, *read);
                note(*read, is_fresh, may_repeat || is_loop);
            }
            lower::each_block(statement, [&](const lower::Block& inner) {
                look_in(inner, may_repeat || is_loop);
            });
            previous = &statement;
        }
    }

    void note(const Expression& read, bool is_fresh, bool may_repeat) {
        const bool is_variable = read.kind == Expression::Kind::variable;
        if (is_variable) ++reads_of_[read.id];
        if (is_fresh) return;
        if (is_variable) relied_on_.insert(read.id);
        has_found_ |= !is_variable || may_repeat;
    }

    /// To stop one, to test it for null or to assign to its variable does not hand it on.
    void add_reads(const Expression& node, std::vector<const Expression*>& reads) const {
        using enum Expression::Kind;
        const Member* named = node.member ? &script_.members[*node.member] : nullptr;
        const bool is_stored = node.kind == variable || node.kind == element ||
                               (named != nullptr && (named->is_field() || !named->is_users));
        if (is_stored && script_.types[node.type].is("IEnumerator")) reads.push_back(&node);

        const bool only_looks = node.kind == null_test || node.kind == binary ||
                                (named != nullptr && named->name == "StopCoroutine");
        for (const Expression& operand : node.operands) {
            const Expression& value = unboxed(script_, operand);
            add_reads(value, reads);
            if (only_looks || (node.kind == assignment && &operand == node.operands.data()))
                std::erase(reads, &value);
        }
    }

    [[nodiscard]] static bool assigns(const lower::Statement& statement, const Expression& read) {
        if (const auto* declare = statement.as<lower::Declare>())
            return read.kind == Expression::Kind::variable && read.id == declare->variable;
        const auto* plain = statement.as<lower::Evaluate>();
        if (plain == nullptr) return false;
        const Expression& root = plain->expression;
        return root.kind == Expression::Kind::assignment &&
               is_same_place(root.operands.front(), read);
    }

    static bool is_same_place(const Expression& a, const Expression& b) {
        return a.kind == b.kind && a.id == b.id && a.member == b.member && is_own_member(a) &&
               is_own_member(b);
    }

    const Script& script_;
    const lower::Method& method_;
    Uses uses_;
    std::map<VariableId, int> reads_of_;
    /// Those of which some read must be the only one.
    std::set<VariableId> relied_on_;
    bool has_found_ = false;
};

} // namespace

bool may_start_one_twice(const Script& script) {
    return std::ranges::any_of(script.members, [&](const Member& member) {
        return member.body && RestartFinder{script, *member.body}.finds_one();
    });
}

} // namespace tracecmp::port
