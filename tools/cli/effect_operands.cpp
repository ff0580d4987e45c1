#include "tools/cli/effect_operands.hpp"

#include <algorithm>
#include <filesystem>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/csharp_flags.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/subjects/compiled_variant.hpp"
#include "tools/subjects/csharp_subject.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli {

using catalog::Effect;

const Effect& effect_named(const std::string& operand) {
    const auto is_it = [&](const std::string& name) { return same_name(name, operand); };
    std::vector<std::string> known = catalog::effect_names();
    if (std::ranges::any_of(known, is_it)) return catalog::find_effect(operand);

    for (const char* extension : {".cs", ".cpp", ".json"}) {
        if (std::error_code ignored; std::filesystem::exists(operand + extension, ignored)) {
            throw Trouble{"there is no effect '{0}': did you mean the file {0}{1}?", operand,
                          extension};
        }
    }
    for (const Command& command : Registration::all()) {
        if (command.name.empty()) continue;
        if (command.name == operand)
            throw Trouble{"{0} is a command, so it goes first: tracecmp {0} ...", operand};
        known.push_back(command.name);
    }
    throw Trouble{"there is no effect '{}': {}", operand,
                  suggestion(operand, known, "`tracecmp list` shows them all")};
}

std::vector<std::string> requested_variants(const Invocation& invocation,
                                            std::vector<std::string> usual) {
    std::vector<std::string> names;
    for (const std::string& list : invocation.values("--variants")) {
        for (const std::string_view name : split_list(list)) names.emplace_back(name);
    }
    if (names.empty()) names = std::move(usual);
    const auto is_csharp = [](const std::string& name) { return same_name(name, "csharp"); };
    if ((invocation.has("--csharp") || invocation.has("--csharp-debug")) &&
        std::ranges::none_of(names, is_csharp)) {
        names.emplace_back("csharp");
    }
    return names;
}

std::vector<std::string> usual_variants(const Invocation& invocation) {
    if (asks_for_builds(invocation)) return {"generator", "awaitable"};
    return catalog::default_variants();
}

std::string lone_variant(const Invocation& invocation) {
    return asks_for_builds(invocation) || invocation.has("--protocol") ? "awaitable" : "lowered";
}

subjects::CppOptions cpp_options_from(const Invocation& invocation, const Build& build) {
    return {.recipe = build.recipe,
            .frames = invocation.has("--pooled") ? awaitable::Frames::pooled
                                                 : awaitable::Frames::from_heap,
            .protocol = invocation.has("--protocol")};
}

std::vector<trace::Subject> subjects_for(const Effect& effect, const std::string& variant,
                                         const Invocation& invocation) {
    if (catalog::find_variant(effect, variant) == "csharp")
        return {subjects::csharp_subject(effect, csharp_options_from(invocation))};

    std::vector<trace::Subject> all;
    for (const Build& build : builds_from(invocation)) {
        const subjects::CppOptions options = cpp_options_from(invocation, build);
        if (asks_for_builds(invocation)) {
            all.push_back(subjects::compiled_variant(effect, variant, options));
            all.back().name = build.name_for(all.back().name);
            continue;
        }
        all.push_back(subjects::variant_subject(effect, variant, options.frames));
        if (options.protocol)
            all.back() = subjects::variant_with_events(all.back(), effect, options);
    }
    return all;
}

} // namespace tracecmp::cli
