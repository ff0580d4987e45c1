#include <fmt/format.h>

#include "tools/record/protocol/mistakes/dangling.hpp"
#include "tools/support/short_names.hpp"

namespace tracecmp::protocol {
namespace {

using inspect::Link;
using inspect::Type;
using trace::Role;

/// How a coroutine came to refer to the object, and what to do about that.
struct Cause {
    /// What follows the coroutine's title.
    std::string what;
    std::string cure;
};

Cause cause_in_lambda(const std::vector<Link>& path) {
    if (path.size() == 1) {
        return {"uses its captures after the lambda has died",
                "Captures live in the lambda object, and the frame has only a pointer to that. "
                "Capture nothing and pass the values as parameters, or keep the lambda alive until "
                "the coroutine has ended."};
    }
    const std::string_view name = path[1].holder->capture_name();
    return {fmt::format("uses its capture `{}` after the object that it refers to has died", name),
            "To capture a reference or a pointer keeps nothing alive. Pass the object to the "
            "lambda as a parameter, by value."};
}

Cause cause_in_parameter(const std::vector<Link>& path) {
    const inspect::FrameType::Member& parameter = *path.front().root;
    const std::string name =
        parameter.source_name().empty() ? "" : fmt::format(" `{}`", parameter.source_name());
    const Type::Kind kind = parameter.type->kind;
    if (path.size() == 1 && parameter.source_name() == "this") {
        return {"uses `this` after its object has died",
                "The frame of a member function has only the pointer. Keep the object alive until "
                "the coroutine has ended, for example with a shared_ptr to it as a parameter."};
    }
    if (path.size() == 1 && kind == Type::Kind::reference) {
        return {fmt::format("uses its reference parameter{} after the object has died", name),
                "The frame has a copy of the reference, and none of the object. Take the parameter "
                "by value, or keep the object alive."};
    }
    if (path.size() == 1 && kind == Type::Kind::pointer) {
        return {fmt::format("uses its pointer parameter{} after the object has died", name),
                "The frame has a copy of the pointer, and none of the object. Pass the object by "
                "value, or a shared_ptr to it."};
    }
    if (parameter.type->is_view()) {
        return {fmt::format("uses its parameter{}, which is a view, after what it views has died",
                            name),
                fmt::format("A {} owns nothing, so to copy it into the frame keeps nothing alive. "
                            "Take a string or a vector by value.",
                            plain_name(parameter.type->name))};
    }
    return {fmt::format("uses an object that its parameter{} refers to, after that has died", name),
            "The frame keeps only the parameter itself alive. Let the parameter own the object."};
}

/// The link is in a local, an awaiter or a temporary.
Cause cause_in_body(const Link& link, bool is_to_temporary) {
    const std::string_view name = link.root->source_name();
    std::string holder = link.root->role == Role::awaiter ? "its awaiter" : "a reference";
    if (!name.empty() && !name.starts_with("__")) holder = fmt::format("`{}`", name);
    return {
        fmt::format("uses an object that {} refers to, after that has died", holder),
        is_to_temporary
            ? "A view or an awaiter does not keep a temporary alive. Put the temporary in a local "
              "first, or write the co_await in the statement that makes it."
            : "A view or an awaiter owns nothing that it refers to. Keep the object in a local "
              "that lasts past the suspension, or take a copy."};
}

Cause cause_of(const Dangling& dangling) {
    const bool is_temporary =
        dangling.object && dangling.object->kind == DeadObject::Kind::temporary;
    // With no suspension in between, a local's pointer dangles as it would in any function.
    const bool is_plain = !dangling.path.empty() && dangling.suspension == nullptr &&
                          dangling.path.front().root->role == Role::local && !is_temporary;
    if (dangling.path.empty() || is_plain) {
        return {"uses an object that has died",
                "Keep the object alive for as long as it is used, or take a copy."};
    }
    const inspect::FrameType::Member& root = *dangling.path.front().root;
    if (root.is_closure()) return cause_in_lambda(dangling.path);
    if (root.role == Role::parameter) return cause_in_parameter(dangling.path);
    return cause_in_body(dangling.path.front(), is_temporary);
}

std::string at(const Site& site) { return site.line() != 0 ? " at " + site.text() : ""; }

/// "The temporary was made in main at line 7"
std::string birth_of(const DeadObject& object) {
    const std::string where =
        (object.made.function.empty() ? "" : " in " + object.made.function) + at(object.made);
    switch (object.kind) {
    case DeadObject::Kind::temporary: return "It was a temporary, made" + where;
    case DeadObject::Kind::variable: return fmt::format("It was `{}`, made{}", object.name, where);
    case DeadObject::Kind::heap_block: break;
    }
    return "Its memory was allocated" + where;
}

std::string death_of(const DeadObject& object) {
    switch (object.end) {
    case DeadObject::End::statement: return "it died at the end of that statement";
    case DeadObject::End::scope:
        return "it died" + (object.died.line() != 0 ? at(object.died) : " when its scope ended");
    case DeadObject::End::function:
        return fmt::format("it died{}, when {} returned", at(object.died), object.made.function);
    case DeadObject::End::frame:
        return fmt::format("it died{}, when that frame was destroyed", at(object.died));
    case DeadObject::End::freed: break;
    }
    return "it was freed" + (object.died.function.empty() ? "" : " in " + object.died.function) +
           at(object.died);
}

std::string use_of(const Dangling& dangling) {
    const std::string title = dangling.coroutine->title();
    if (dangling.suspension == nullptr) return fmt::format("It is used{}.", at(dangling.use));
    const bool is_initial = dangling.suspension == dangling.coroutine->initial_suspension;
    return fmt::format("{} outlived it at {} suspension{}, and it is used{}.", title,
                       is_initial ? "its initial" : "the", at(*dangling.suspension),
                       at(dangling.use));
}

} // namespace

std::string explain(const Dangling& dangling) {
    Cause cause = cause_of(dangling);
    if (dangling.coroutine->is_library())
        cause.cure = "It is a library's coroutine, so keep the object alive until it has ended.";
    const std::string life =
        dangling.object
            ? fmt::format("{}, and {}. ", birth_of(*dangling.object), death_of(*dangling.object))
            : "";
    return fmt::format("{} {}. {}{} {}", dangling.coroutine->title(), cause.what, life,
                       use_of(dangling), cause.cure);
}

} // namespace tracecmp::protocol
