// A flag of report --each goes to the operands that it suits, and the others run without it.
#include <algorithm>
#include <ranges>

#include "tools/catalog/catalog.hpp"
#include "tools/jobs/each.hpp"
#include "tools/jobs/operands.hpp"
#include "tools/source/lexer.hpp"
#include "tools/source/user_file.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::jobs {
namespace {

/// The words outside the bodies of its functions, so its fields, methods and parameters are among
/// them, and its locals are not.
Names words_outside_bodies(const Operand& file) {
    const std::string text = source::read_source(file.name).text;
    const auto language =
        file.kind == Kind::csharp ? source::Language::csharp : source::Language::cpp;
    Names words;
    int open_braces = 0;
    std::string_view previous;
    for (const source::Token& token : source::code_tokens(text, language)) {
        if (token.text == "{" && (open_braces > 0 || previous == ")")) ++open_braces;
        if (token.text == "}" && open_braces > 0) --open_braces;
        if (token.kind == source::Token::Kind::word && open_braces == 0)
            words.emplace_back(token.text);
        previous = token.text;
    }
    return words;
}

/// Whether the unit seems to have what --set, --call or --coroutine names. Of "target.position" or
/// "points[0]", the first word counts.
bool has_member(const Unit& unit, const std::string& path) {
    const auto& [kind, name] = unit.operand;
    if (kind == Kind::effect)
        return std::ranges::contains(catalog::find_effect(name).parameters, path,
                                     &catalog::Parameter::name);
    if (kind == Kind::trace || unit.has_main) return false;
    const auto declares_it = [&](const Operand& file) {
        try {
            return has_name(words_outside_bodies(file), path.substr(0, path.find_first_of(".[")));
        } catch (const Trouble&) {
            return false; // Its own run says why it cannot be read.
        }
    };
    return declares_it(unit.operand) || std::ranges::any_of(unit.helpers, declares_it);
}

/// A name that no unit has goes to all, so that each takes it or says what it has instead.
void drop_names_of_others(RunRequest& request, const Unit& unit, const std::vector<Unit>& all) {
    const auto is_for_others = [&](const std::string& name) {
        const auto has_it = [&](const Unit& it) { return !it.is_helper && has_member(it, name); };
        // Every file's object has a transform, but an effect of the catalog has no such parameter.
        if (name.starts_with("transform.")) return unit.operand.kind == Kind::effect;
        return !has_member(unit, name) && std::ranges::any_of(all, has_it);
    };
    std::erase_if(request.scenario.parameters,
                  [&](const auto& setting) { return is_for_others(setting.first); });
    std::erase_if(request.scenario.calls,
                  [&](const trace::Scenario::Call& call) { return is_for_others(call.method); });
    if (request.coroutine && is_for_others(*request.coroutine)) request.coroutine.reset();
}

void drop_flags_of_scripts(RunRequest& request) {
    request.scenario.presses.clear();
    request.scenario.calls.clear();
    request.scenario.follows_update = false;
    request.values_from.reset();
}

/// It names the few flags that a program keeps, so a new flag for effects needs no line here.
void drop_flags_of_effects(RunRequest& request, const Unit& program) {
    const ScenarioChanges given = request.scenario;
    request.scenario = {.frame_limit = given.frame_limit,
                        .unfolds_libraries = given.unfolds_libraries};
    if (program.has_main)
        request.coroutine.reset();
    else
        request.scenario.parameters = given.parameters;

    const bool ignores_unreached = request.criteria.ignored.has(trace::Aspect::unreached);
    request.criteria = {.strict = request.criteria.strict};
    if (ignores_unreached) request.criteria.ignored.add(trace::Aspect::unreached);
    request.budget = {};
    request.variants.clear();
    request.values_from.reset();
    request.builds.pooled = false;
    request.restrictions.clear();
}

} // namespace

void check_flags_for_each(const RunRequest& request, const std::vector<Unit>& all) {
    if (!request.versions.empty())
        throw Trouble{"--vs compares two scripts, and --each compares none: leave one of them out"};
    request.validate();
    if (std::ranges::all_of(all, [](const Unit& it) { return it.is_program || it.is_helper; }) &&
        std::ranges::any_of(all, &Unit::is_program)) {
        check_program_flags(request, std::ranges::any_of(all, [](const Unit& it) {
                                return it.is_program && !it.has_main && !it.is_helper;
                            }));
    }
}

RunRequest request_for(const Unit& unit, const std::vector<Unit>& all, const RunRequest& request) {
    RunRequest own = request;
    own.operands = {unit.operand};
    append(own.operands, unit.helpers);
    // The whole request has met these needs.
    for (Restriction& restriction : own.restrictions) restriction.need = Need::nothing;

    drop_names_of_others(own, unit, all);
    if (unit.is_program)
        drop_flags_of_effects(own, unit);
    else if (std::ranges::any_of(all, &Unit::is_program))
        own.builds.flags.standard.clear(); // --std is for the programs, as an effect needs C++23.
    if (!own.has(Kind::csharp) && !own.has_port_file()) drop_flags_of_scripts(own);
    // As in a comparison, --variants is about the effect of the catalog if one is named.
    if (request.has(Kind::effect) && unit.operand.kind != Kind::effect) own.variants.clear();
    return own;
}

} // namespace tracecmp::jobs
