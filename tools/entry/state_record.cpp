#include "tools/entry/state_record.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <fmt/format.h>

#include "tools/entry/script.hpp"
#include "tools/record/machine_reader.hpp"
#include "tools/support/numbers.hpp"

namespace tracecmp::entry {
namespace {

constexpr int most_values = 10'000;
constexpr int most_depth = 100;
constexpr int most_scripts_of_a_class = 16;
constexpr std::size_t most_changes_in_a_run = 1'000'000;

using Roots = std::map<std::string, StateWalk::Visit>;

/// Goes through one root after another, each breadth first, and lists the places that it finds.
class Walker final : public StateWalk {
public:
    Walker(const unity::Script& script, const Members& traced, const ObjectNames& names)
        : script_{&script}, traced_{&traced}, names_{&names} {}

    std::vector<trace::Field> found;
    /// A sentence for each thing that it could not record.
    std::set<std::string> gaps;

    void walk(const std::string& root, Visit visit) {
        root_ = root;
        count_ = 0;
        opened_.clear();
        for (pending_ = {{root, 0, std::move(visit)}}; !pending_.empty(); pending_.pop_front())
            pending_.front().visit(*this);
    }

    void plain(const unity::PlainValue& value) override {
        found.push_back({path(), record::traced(value)});
    }

    bool summary(std::string what, const void* identity) override {
        trace::Reference reference{std::move(what)};
        if (identity != nullptr) {
            const auto [first, is_new] = first_paths_.try_emplace(identity, path());
            if (!is_new) reference.same_as = first->second;
        }
        found.push_back({path(), std::move(reference)});
        return identity == nullptr || opened_.insert(identity).second;
    }

    void instance(unity::Counted& object, const std::type_info& declared) override {
        if (const auto* curve = dynamic_cast<const unity::Curve*>(&object)) {
            tell_of_curve(*this, *curve);
        } else if (const auto* in_scene = dynamic_cast<const unity::UnityObject*>(&object)) {
            summary(name_of(*in_scene), nullptr);
            auto* control = dynamic_cast<unity::Part*>(&object);
            if (control != nullptr && !control->is_destroyed() && control->kind_name() == "Button")
                part(".onClick", [event = control->on_click()](StateWalk& walk) {
                    walk.calls(event->listeners().callees());
                });
        } else if (const auto describe = described_classes().find(typeid(object));
                   describe != described_classes().end()) {
            if (summary(typeid(object) == declared ? "an object"
                                                   : unity::class_name_of(typeid(object)),
                        &object))
                fields(describe->second(object));
        } else {
            summary(summary_of_wait(object), nullptr);
        }
    }

    void calls(const std::vector<unity::Callee>& callees) override {
        summary(fmt::format("calls: {}", callees.size()), nullptr);
        for (std::size_t i = 0; i < callees.size(); ++i) {
            part(fmt::format("[{}]", i),
                 [this, callee = callees[i]](StateWalk& /*walk*/) { tell_of_callee(callee); });
        }
    }

    bool part(const std::string& step, Visit visit) override {
        const int depth = pending_.front().depth;
        if (depth < most_depth && ++count_ <= most_values) {
            pending_.push_back({path() + step, depth + 1, std::move(visit)});
            return true;
        }
        const std::string limit =
            depth == most_depth ? fmt::format("more than {} levels deep", most_depth)
                                : fmt::format("beyond its first {} values", grouped(most_values));
        gaps.insert(fmt::format("what {} holds {} is not recorded", root_, limit));
        return false;
    }

    void fields(const Members& members) override {
        Roots by_name;
        for (const Members::Field& field : members.fields)
            by_name[field.name] = field.visit(field.address);
        for (auto& [name, visit] : by_name) part('.' + name, std::move(visit));
    }

private:
    struct Pending {
        std::string path;
        int depth = 0;
        Visit visit;
    };

    [[nodiscard]] const std::string& path() const { return pending_.front().path; }

    [[nodiscard]] std::string name_of(const unity::UnityObject& object) const {
        if (&object == script_) return "this";
        if (object.is_destroyed()) return "a destroyed object";
        if (const auto* whole = dynamic_cast<const unity::GameObject*>(&object))
            return names_->at(whole);
        const auto* part = dynamic_cast<const unity::Component*>(&object);
        if (part == nullptr || !names_->contains(part->owner()))
            return fmt::format("{} ({})", unity::Text{object.last_name()}.to_utf8(),
                               object.kind_name());
        const bool is_transform = dynamic_cast<const unity::Transform*>(part) != nullptr;
        return fmt::format("{}.{}", names_->at(part->owner()),
                           is_transform ? "Transform" : part->kind_name());
    }

    /// A state machine keeps its waits in objects, as C# does.
    static std::string summary_of_wait(const unity::Counted& object) {
        if (const auto* wait = dynamic_cast<const lowered::WaitForSeconds*>(&object))
            return wait_summary(wait->type(), wait->seconds());
        if (const auto* wait = dynamic_cast<const lowered::WaitForSecondsRealtime*>(&object))
            return wait_summary(wait->type(), wait->seconds());
        const auto* other = dynamic_cast<const lowered::Object*>(&object);
        return other != nullptr && other->type().starts_with("Wait") ? std::string{other->type()}
                                                                     : any_object;
    }

    /// A method that the port does not list agrees with any, as a lambda does.
    void tell_of_callee(const unity::Callee& callee) {
        const auto handler = std::ranges::find_if(
            traced_->handlers, [&](const Members::Handler& it) { return it.is(callee.method); });
        summary(handler != traced_->handlers.end() ? handler->name : any_object, nullptr);
        if (handler == traced_->handlers.end() && callee.method.has_value() &&
            !traced_->handlers.empty())
            gaps.insert(fmt::format("the method in {} is not listed with members.handler", path()));
        if (callee.target == nullptr) return;
        part(".Target", [target = callee.target](StateWalk& walk) {
            walk.instance(*target, typeid(unity::Counted));
        });
    }

    const unity::Script* script_;
    const Members* traced_;
    const ObjectNames* names_;
    std::map<const void*, std::string> first_paths_;

    // Of the current root. The first that is pending is the current place.
    std::string root_;
    std::deque<Pending> pending_;
    std::set<const void*> opened_;
    int count_ = 0;
};

void add_other_scripts(const unity::Script& traced, Roots& roots) {
    std::map<std::string, int> scripts_of_class;
    for (const unity::Ref<unity::Script>& script : unity::Scene::current().scripts()) {
        unity::Script& other = *script;
        const auto describe = described_classes().find(typeid(other));
        if (&other == &traced || describe == described_classes().end()) continue;
        const int nth = ++scripts_of_class[other.kind_name()];
        if (nth > most_scripts_of_a_class) continue; // The script's own trace says so.
        const std::string owner = other.kind_name() + (nth > 1 ? fmt::format("#{}", nth) : "");
        for (const Members::Field& field : describe->second(other).fields)
            roots[owner + '.' + field.name] = field.visit(field.address);
    }
}

bool is_unchanged(const trace::Value& before, const trace::Value& now) {
    const auto* was = std::get_if<trace::Reference>(&before);
    const auto* is = std::get_if<trace::Reference>(&now);
    if (was != nullptr && is != nullptr)
        return was->type == is->type && was->same_as == is->same_as;
    return before.index() == now.index() && same_value(before, now);
}

} // namespace

std::vector<trace::StateChange> StateRecord::changes(const ObjectNames& names) {
    Roots roots;
    // A frame has the plain value of an own field under another key, so that is not repeated.
    for (const Members::Field& field : traced_->fields) {
        if (std::holds_alternative<unity::SomeObject>(field.value(field.address)))
            roots[field.name] = field.visit(field.address);
    }
    for (const Members::Field& field : traced_->statics)
        roots[field.name] = field.visit(field.address);
    for (const auto& [parameter, visit] : *traced_->arguments)
        roots["argument " + parameter] = visit;
    add_other_scripts(*script_, roots);

    const auto leave_out = [&](const std::string& text) {
        if (!std::ranges::contains(left_out, text, &trace::LeftOut::text))
            left_out.push_back({text, trace::Aspect::fields});
    };
    if (changes_in_run_ > most_changes_in_a_run) {
        roots.clear();
        leave_out(fmt::format("its state is not recorded after {} changes",
                              grouped(most_changes_in_a_run)));
    }
    Walker walker{*script_, *traced_, names};
    for (auto& [name, visit] : roots) walker.walk(name, std::move(visit));
    std::ranges::for_each(walker.gaps, leave_out);

    std::vector<trace::StateChange> changes;
    std::map<std::string, trace::Value> now;
    for (auto& [path, value] : walker.found) {
        const auto old = before_.extract(path);
        if (!old || !is_unchanged(old.mapped(), value)) changes.push_back({path, value});
        now.emplace(std::move(path), std::move(value));
    }
    changes_in_run_ += changes.size();
    for (const std::string& gone : before_ | std::views::keys) changes.push_back({gone, {}});
    before_ = std::move(now);
    return changes;
}

} // namespace tracecmp::entry
