// Operands that are Unity scripts, and the ports that are made of them on the way.
#include <algorithm>

#include "tools/jobs/operands.hpp"
#include "tools/jobs/script_setup.hpp"
#include "tools/project/asset_file.hpp"
#include "tools/prove/lowering/lowered_script.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::jobs {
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

/// Translates and compiles the variants that the request names, and adds them in that order.
void add_variants(Draft& draft, prove::ScriptToPort& script) {
    std::vector<std::optional<port::Variant>> asked;
    std::vector<port::Variant> variants;
    for (const std::string& name : draft.request.variants_or({})) {
        if (asked.emplace_back(port_variant_named(name))) variants.push_back(*asked.back());
    }
    std::vector<port::Port> ports;
    if (!variants.empty()) ports = script.translated(variants, draft.scenario);
    if (!ports.empty() && !ports.front().left_out.empty()) {
        draft.notices.push_back(fmt::format(
            "not ported, because nothing that is run uses them: {}; --call METHOD takes one in",
            first_few(ports.front().left_out)));
    }

    std::vector<std::pair<Build, std::vector<subjects::CppSubject>>> builds;
    for (const Build& build : draft.request.builds.all())
        builds.emplace_back(build,
                            script.compiled(ports, draft.request.port_folder, build.options));

    for (std::size_t next = 0; const std::optional<port::Variant> variant : asked) {
        if (!variant) {
            draft.add(script.rehearsal->subject(), "csharp");
            continue;
        }
        const std::string name{port::variant_names.at(std::to_underlying(*variant))};
        for (const auto& [build, compiled] : builds) {
            draft.add(static_cast<const subjects::Subject&>(compiled[next]), build.name_for(name));
            draft.recipes[build.name_for(name)] = {.form = toolchain::Form::port};
            draft.origins[build.name_for(name)] = script.origins_of(ports[next]);
        }
        ++next;
    }
}

/// All of a script's iterators are shown, since the chosen one may start the others.
std::function<lower::LoweredFile()>
lowerer(const ScriptVersion& version, subjects::ScriptOptions options, trace::Scenario scenario) {
    options.coroutine.reset();
    scenario.frame_limit = std::min(scenario.frame_limit, trace::Scenario{}.frame_limit);
    return [=] { return prove::lowered_script(version.files, options, scenario); };
}

} // namespace

Scripts::Scripts(Draft& draft, bool has_values)
    : draft_{draft}, files_{draft.request.named(Kind::csharp)},
      versions_{versions_of(files_, draft.request.versions)} {
    if (versions_.empty()) return;
    const RunRequest& request = draft.request;
    if (!has_values || request.values_from) {
        // All operands get the values of the first version that has a .meta file.
        const auto saved = std::ranges::find_if(versions_, [](const ScriptVersion& version) {
            return !project::guid_of(version.files.front()).empty();
        });
        const ScriptVersion& version = saved != versions_.end() ? *saved : versions_.front();
        value_notices_ =
            add_saved_values(version.files, options_for(version), request, draft.scenario);
    }
    // Ports are of the first version, wherever they stand among the operands.
    if (request.translates() || request.has_port_file()) {
        ported_.emplace(versions_[0].files, options_for(versions_[0]), request.translates());
        draft.rehearsal = ported_->rehearsal;
    }
}

subjects::ScriptOptions Scripts::options_for(const ScriptVersion& version) const {
    subjects::ScriptOptions options =
        script_options(version.files.front(), draft_.request, draft_.csharp);
    // A hunt for garbage must see Update too. But beside a C++ file or a trace, a script has to end
    // when they do.
    options.follows_update = files_.size() == draft_.request.operands.size() &&
                             (draft_.budget.is_set() || versions_.size() > 1);
    if (&version == &versions_.front()) options.notices = value_notices_;
    return options;
}

void Scripts::add(const std::string& file) {
    const auto version = std::ranges::find(versions_, file, &ScriptVersion::named_after);
    if (version == versions_.end()) return;
    note_if_pasted(file, draft_.notices);
    const std::string title = draft_.add_title(file);
    const bool has_ports = ported_ && version == versions_.begin();
    const subjects::ScriptOptions options = options_for(*version);
    subjects::Subject& script = draft_.scripts.emplace_back(
        has_ports ? draft_.rehearsal->subject() : script_subject(version->files, options));
    script.name = title;
    if (has_ports && draft_.request.translates()) {
        try {
            add_variants(draft_, *ported_);
            return;
        } catch (const prove::PortRefused& refused) {
            append(draft_.notices, mapped(refused.diagnostics, &Diagnostic::text));
            throw;
        }
    }
    draft_.add(script, title);
    draft_.lowerers.emplace_back(title, lowerer(*version, options, draft_.scenario));
}

void Scripts::note_files_not_run() const {
    if (versions_.size() != 1 || files_.size() < 2 || draft_.request.runs_each_alone) return;
    // Within a project, a second file is named to give its script an Update.
    if (project::project_around(files_[1])) return;
    draft_.notices.push_back(
        files_.size() == 2
            ? fmt::format("{0} is compiled with {1} and not run; if it is another version of that "
                          "script, write --vs {0}",
                          files_[1], files_[0])
            : fmt::format("the {} other .cs files are compiled with {} and not run; if one is "
                          "another version of that script, write --vs before it",
                          files_.size() - 1, files_[0]));
}

} // namespace tracecmp::jobs
