#include "tools/port/hooks.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tracecmp::port {
namespace {

/// Unity makes the scene's scripts before it calls such a method, and a port after.
bool shares_a_static_with_a_constructor(const Translation& translation, MemberId hook,
                                        Summaries& summaries) {
    Effects making;
    for (const MemberId id : translation.members_taken()) {
        const Member& member = translation.member(id);
        if (!member.is_static && member.kind != Member::Kind::method) making.add(summaries.of(id));
    }
    const std::set<MemberId> theirs = statics_used(translation.script, making);
    return std::ranges::any_of(statics_used(translation.script, summaries.of(hook)),
                               [&](MemberId used) { return theirs.contains(used); });
}

/// Empty if the port can call it when Unity does.
std::string_view obstacle_to(const Translation& translation, MemberId id, Summaries& summaries) {
    using enum Member::Hook;
    const Member::Hook hook = translation.member(id).hook;
    if (hook == after_scene_load) return {};
    if (hook == after_deserialize) return "which Unity calls as it fills in the fields";
    if (hook == module_initializer) return "which is a [ModuleInitializer]";
    if (summaries.of(id).needs_scene || summaries.of(id).is_unknown)
        return "which needs the scene before that is loaded";
    if (hook == before_scene_load && shares_a_static_with_a_constructor(translation, id, summaries))
        return "which has to run between the scripts' constructors and their Awake";
    return {};
}

} // namespace

bool is_hook_that_matters(const Translation& translation, MemberId id, Summaries& summaries) {
    const Member& method = translation.member(id);
    if (method.hook == Member::Hook::none) return false;
    const Effects& effects = summaries.of(id);
    if (!method.refusal.empty() || effects.is_unknown || effects.needs_scene) return true;
    if (!method.is_static && std::ranges::contains(translation.types_taken(), method.owner))
        return effects.changes_anything();
    return std::ranges::any_of(statics_used(translation.script, effects),
                               [&](MemberId used) { return translation.is_taken(used); });
}

Lines calls_of_hooks(Translation& translation, Summaries& summaries) {
    std::vector<MemberId> hooks = translation.members_taken();
    std::erase_if(hooks,
                  [&](MemberId id) { return !is_hook_that_matters(translation, id, summaries); });
    std::ranges::sort(hooks, {}, [&](MemberId id) {
        const Member& method = translation.member(id);
        return std::tuple{method.hook, translation.type(method.owner).place, method.ordinal};
    });

    Lines calls;
    for (const MemberId id : hooks) {
        const Member& method = translation.member(id);
        if (const std::string_view why = obstacle_to(translation, id, summaries); !why.empty())
            translation.refuse_at(method.place, fmt::format("{}, {}", method.name, why));
        const std::string name = translation.name_of(id);
        calls.add(fmt::format("const {}SceneLoad {}{{{}}};",
                              method.hook == Member::Hook::after_scene_load ? "After" : "Before",
                              translation.new_name("calls_" + name),
                              translation.qualified_name(id)),
                  method.place);
    }
    return calls;
}

} // namespace tracecmp::port
