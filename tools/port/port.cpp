#include "tools/port/port.hpp"

#include <algorithm>

#include "tools/port/file.hpp"
#include "tools/port/hooks.hpp"
#include "tools/port/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::port {
namespace {

TypeId class_named(const Script& script, const std::string& identity) {
    const auto found = std::ranges::find(script.types, identity, &Type::identity);
    if (found == script.types.end())
        throw Trouble{"{} is in the script's scene, but none of its code names that class",
                      identity};
    return found->id;
}

/// The class's own, or else one that it inherits.
MemberId method_named(const Script& script, TypeId owner, const Entries::Method& wanted) {
    for (const TypeId at : script.lineage(owner)) {
        const auto found = std::ranges::find_if(script.members, [&](const Member& it) {
            return it.owner == at && it.name == wanted.name &&
                   std::ranges::equal(it.parameters, wanted.parameters, {},
                                      &Member::Parameter::name);
        });
        if (found != script.members.end()) return found->id;
    }
    throw Trouble{"{} is run, but is no method of {}", wanted.name, script.types[owner].name};
}

/// No code names these, yet they may run: a message, a hook, a constructor, an override, or an
/// initializer that changes something.
bool is_implied(const Translation& translation, MemberId id, Summaries& summaries,
                const Statics& statics) {
    const Member& member = translation.member(id);
    if (!member.is_users) return false;
    if (is_hook_that_matters(translation, id, summaries)) return true;
    if (member.is_field() && member.is_static) return statics.is_needed(id, translation);
    if (!std::ranges::contains(translation.types_taken(), member.owner)) return false;
    if (member.overrides && translation.is_taken(*member.overrides)) return true;
    if (member.is_field()) {
        // To fill a new list changes nothing that was there before.
        const Effects& effects = summaries.of(id);
        return std::ranges::any_of(effects.writes, [&](const Effects::Store& it) {
            return it.first != Effects::Kind::items;
        });
    }
    if (member.is_constructor()) return member.parameters.empty() && member.body;
    return member.kind == Member::Kind::method && !member.is_static && member.parameters.empty() &&
           translation.type(member.owner).kind == Type::Kind::component && is_message(member.name);
}

/// Each member that is translated may take in more.
std::map<MemberId, MemberCode> translate_all(Translation& translation, Summaries& summaries,
                                             const Statics& statics) {
    std::map<MemberId, MemberCode> translated;
    for (std::size_t next = 0;;) {
        for (MemberId id = 0; id < translation.script.members.size(); ++id) {
            if (is_implied(translation, id, summaries, statics)) translation.name_of(id);
        }
        if (next == translation.members_taken().size()) return translated;
        while (next < translation.members_taken().size()) {
            const MemberId id = translation.members_taken()[next++];
            translated[id] = translate_member(translation, id, summaries, statics);
        }
    }
}

/// With the properties that have code, in the order of the source.
std::vector<std::string> methods_left_out(const Translation& translation, TypeId script_class) {
    std::multimap<Place, std::string> by_place;
    for (const Member& it : translation.script.members) {
        const bool is_getter = it.name.starts_with("get_");
        if (it.owner == script_class && it.kind == Member::Kind::method &&
            !translation.is_taken(it.id) && !it.name.starts_with("set_") && (it.body || !is_getter))
            by_place.emplace(it.place, it.name.substr(is_getter ? 4 : 0));
    }
    std::vector<std::string> names;
    for (const auto& [place, name] : by_place) add_once(names, name);
    return names;
}

std::set<std::pair<std::size_t, int>> lines_left_out(const Translation& translation) {
    std::set<std::pair<std::size_t, int>> left_out;
    std::set<std::pair<std::size_t, int>> taken;
    for (const Member& member : translation.script.members) {
        if (member.kind != Member::Kind::method) continue;
        for (int line = member.place.line; line <= member.place.last_line; ++line)
            (translation.is_taken(member.id) ? taken : left_out).emplace(member.place.file, line);
    }
    std::erase_if(left_out, [&](const auto& line) { return taken.contains(line); });
    return left_out;
}

} // namespace

Port translate(const Script& script, const Entries& entries, Variant variant,
               lower::Dialect dialect) {
    Translation translation{script, variant, dialect};
    Contents contents{class_named(script, entries.script_class)};
    translation.script_class = contents.script_class;
    translation.place = script.types[contents.script_class].place;
    translation.class_name(contents.script_class);
    for (const std::string& other : entries.other_classes)
        translation.class_name(class_named(script, other));
    for (const Entries::Method& method : entries.methods) {
        const MemberId id = method_named(script, contents.script_class, method);
        if (!std::ranges::contains(contents.entries, id)) contents.entries.push_back(id);
        translation.name_of(id);
    }
    Summaries summaries{script};
    const Statics statics{script, summaries};
    contents.members = translate_all(translation, summaries, statics);
    for (const MemberId field : statics.in_order(translation))
        contents.start.add(contents.members.at(field).initializer);
    contents.start.add(calls_of_hooks(translation, summaries));
    contents.left_out = methods_left_out(translation, contents.script_class);

    Port port{.file_name = stem_of(translation, contents.script_class) + ".cpp",
              .refusals = {translation.refusals().begin(), translation.refusals().end()},
              .left_out = contents.left_out,
              .lines_left_out = lines_left_out(translation)};
    if (!port.refusals.empty()) return port;
    for (const Line& line : whole_file(translation, contents)) {
        port.text += text_of(line) + '\n';
        port.origins.push_back(line.origin);
    }
    return port;
}

} // namespace tracecmp::port
