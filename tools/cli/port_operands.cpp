#include "tools/cli/port_operands.hpp"

#include <algorithm>

#include "tools/cli/builds.hpp"
#include "tools/cli/effect_operands.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/support/names.hpp"
#include "tools/support/tell.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::cli {
namespace {

/// Empty for "csharp".
std::optional<port::Variant> port_variant_named(const std::string& name) {
    for (std::size_t i = 0; i < port::variant_names.size(); ++i) {
        if (same_name(name, port::variant_names[i])) return static_cast<port::Variant>(i);
    }
    if (same_name(name, "csharp")) return std::nullopt;
    throw Trouble{"a script has no variant '{}': {}", name,
                  suggestion(name, {"csharp", "lowered", "generator", "awaitable"})};
}

std::vector<trace::Subject> compiled_variants(prove::ScriptToPort& script,
                                              const Invocation& invocation,
                                              const trace::Scenario& scenario) {
    std::vector<std::optional<port::Variant>> asked;
    std::vector<port::Variant> variants;
    for (const std::string& name : requested_variants(invocation, {})) {
        asked.push_back(port_variant_named(name));
        if (asked.back()) variants.push_back(*asked.back());
    }
    const std::vector<port::Port> ports =
        variants.empty() ? std::vector<port::Port>{} : script.translated(variants, scenario);
    if (!ports.empty() && !ports.front().left_out.empty()) {
        tell(fmt::format(
            "not ported, because nothing that is run uses them: {}; --call METHOD takes one in",
            first_few(ports.front().left_out)));
    }

    const std::vector<Build> builds = builds_from(invocation);
    std::vector<std::vector<subjects::CppSubject>> by_build;
    by_build.reserve(builds.size());
    for (const Build& build : builds) {
        by_build.push_back(script.compiled(ports, invocation.value("--output").value_or(""),
                                           cpp_options_from(invocation, build)));
    }

    std::vector<trace::Subject> all;
    for (std::size_t next = 0; const std::optional<port::Variant> variant : asked) {
        if (!variant) {
            all.emplace_back(script.rehearsal->subject()).name = "csharp";
            continue;
        }
        const std::string name{port::variant_names.at(static_cast<std::size_t>(*variant))};
        for (std::size_t i = 0; i < builds.size(); ++i) {
            all.emplace_back(static_cast<const trace::Subject&>(by_build[i][next])).name =
                builds[i].name_for(name);
        }
        ++next;
    }
    return all;
}

} // namespace

bool asks_for_ports(const Invocation& invocation) {
    return invocation.has("--variants") &&
           operands_of_kind(invocation, OperandKind::effect).empty() &&
           !operands_of_kind(invocation, OperandKind::script).empty();
}

bool has_port_file(const Invocation& invocation) {
    return std::ranges::any_of(
        operands_of_kind(invocation, OperandKind::cpp), [](const std::string& file) {
            return subjects::cpp_outline_of(source::read_source(file)).kind ==
                   subjects::CppOutline::Kind::script;
        });
}

std::vector<trace::Subject> variants_of_script(prove::ScriptToPort& script,
                                               const Invocation& invocation,
                                               const trace::Scenario& scenario) {
    try {
        return compiled_variants(script, invocation, scenario);
    } catch (const prove::PortRefused& refused) {
        std::ranges::for_each(refused.lines, tell);
        throw;
    }
}

} // namespace tracecmp::cli
