#include "tools/cli/file_selection.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/effect_operands.hpp"
#include "tools/cli/file_operands.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/port_hints.hpp"
#include "tools/cli/port_operands.hpp"
#include "tools/cli/program_operands.hpp"
#include "tools/cli/project_flags.hpp"
#include "tools/cli/scenario_flags.hpp"
#include "tools/cli/script_versions.hpp"
#include "tools/cli/trace_operands.hpp"
#include "tools/project/asset_file.hpp"
#include "tools/prove/lowering/lowered_script.hpp"
#include "tools/prove/port/stops.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/subjects/cpp_subject.hpp"
#include "tools/subjects/pasted_code.hpp"
#include "tools/subjects/saved_subject.hpp"
#include "tools/subjects/script_subject.hpp"
#include "tools/support/names.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/captions.hpp"

namespace tracecmp::cli {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// "target.position" sets a part of the parameter target, and "transform" is the effect's own. The
/// port of a script checks the names itself when it runs.
bool takes(const subjects::CppSubject& subject, const std::string& name) {
    if (subject.is_script) return true;
    const std::string whole = name.substr(0, name.rfind('.'));
    return name.starts_with("transform.") ||
           std::ranges::any_of(subject.parameters, [&](const std::string& parameter) {
               return whole == parameter || whole == parameter + ".transform";
           });
}

std::vector<const catalog::Effect*> effects_among_operands(const Invocation& invocation) {
    std::vector<const catalog::Effect*> effects;
    for (const std::string& name : operands_of_kind(invocation, OperandKind::effect))
        effects.push_back(&effect_named(name));
    return effects;
}

class SelectionBuilder {
public:
    /// Effects and traces come first, because they are quick to refuse and say how to run the rest.
    explicit SelectionBuilder(const Invocation& invocation)
        : invocation_{invocation}, scripts_{operands_of_kind(invocation, OperandKind::script)},
          typed_{scenario_from(invocation).parameters},
          effects_{effects_among_operands(invocation)}, saved_{invocation} {
        selection_.scenario = scenario_from(invocation, saved_.scenario());
        selection_.criteria = criteria_from(invocation);
        selection_.budget = budget_from(invocation);
        follow_recorded_runtime();
        find_programs();
        if (programs_.empty()) versions_ = versions_of(scripts_, invocation.values("--vs"));
        take_saved_values();
        prepare_for_ports();
    }

    Selection build() && {
        for (const std::string& operand : invocation_.operands) {
            if (std::ranges::contains(programs_, operand)) {
                add_program(operand);
                continue;
            }
            switch (kind_of(operand)) {
            case OperandKind::effect: add_effect(effect_named(operand)); break;
            case OperandKind::script: add_script(operand); break;
            case OperandKind::cpp: add_cpp(operand); break;
            case OperandKind::trace: add_traces(operand); break;
            }
        }
        for (const std::string& file : invocation_.values("--vs")) add_script(file);
        tell_of_helpers();
        check_parameters();

        selection_.title = titles_.front();
        if (titles_.size() > 1) {
            selection_.title +=
                fmt::format(" against {}", fmt::join(titles_ | std::views::drop(1), ", "));
        }
        selection_.explain = [effects = effects_, compared = selection_.subjects,
                              rehearsal = selection_.rehearsal](trace::Comparison& comparison) {
            if (rehearsal) prove::explain_stops(comparison, compared, *rehearsal);
            if (effects.size() == 1) explain(*effects.front(), comparison);
            if (!comparison.is_of_programs()) add_port_hints(comparison);
        };
        return std::move(selection_);
    }

private:
    /// C# beside a trace runs on that trace's runtime, because Mono and .NET print some numbers
    /// differently.
    void follow_recorded_runtime() {
        if (invocation_.has("--runtime") || !runs_csharp(invocation_)) return;
        if (const auto file = saved_.file_recorded_on_dotnet()) {
            tell(*file +
                 " was recorded on .NET, so C# runs there too; --runtime unity changes that");
            invocation_.flags["--runtime"] = {"dotnet"};
        }
    }

    /// Those of the first version that has a .meta file are used for all operands. A trace has its
    /// own, unless --from replaces them.
    void take_saved_values() {
        if (versions_.empty() || (saved_.has_scenario() && !invocation_.has("--from"))) return;
        const auto saved = std::ranges::find_if(versions_, [](const ScriptVersion& version) {
            return !project::guid_of(version.files.front()).empty();
        });
        const std::vector<fs::path>& files =
            (saved != versions_.end() ? *saved : versions_.front()).files;
        value_notices_ = add_saved_values(files, script_options_for(files.front(), invocation_),
                                          invocation_, selection_.scenario);
    }

    /// Ports are of the first version of the script, wherever they stand among the operands.
    void prepare_for_ports() {
        const bool translates = asks_for_ports(invocation_);
        if (translates && versions_.empty())
            throw Trouble{"--variants applies to a Unity script, and {} is a program",
                          scripts_.front()};
        if (versions_.empty() || !(translates || has_port_file(invocation_))) return;
        ported_.emplace(versions_.front().files, options_for(versions_.front()), translates);
        selection_.rehearsal = ported_->rehearsal;
    }

    subjects::ScriptOptions options_for(const ScriptVersion& version) {
        subjects::ScriptOptions options = script_options_for(version.files.front(), invocation_);
        options.follows_update = follows_update();
        options.notices = std::exchange(value_notices_, {});
        return options;
    }

    /// Refuses programs beside effects, since the two have nothing in common to compare.
    void find_programs() {
        const auto is_saved_program = [&](const std::string& file) {
            return saved_.is_program(file);
        };
        const Names& operands = invocation_.operands;
        const auto saved_program = std::ranges::find_if(operands, is_saved_program);
        programs_ = program_operands(invocation_, saved_program != operands.end());
        if (programs_.empty() && saved_program == operands.end()) return;

        const bool has_csharp = std::ranges::find_first_of(programs_, scripts_) != programs_.end();
        for (const std::string& operand : operands) {
            if (std::ranges::contains(programs_, operand) || is_saved_program(operand) ||
                (has_csharp && std::ranges::contains(scripts_, operand)))
                continue;
            throw Trouble{"{} is a program and {} is an effect, so they cannot be compared: a "
                          "program has only what it prints, and no scene",
                          programs_.empty() ? *saved_program : programs_.front(), operand};
        }
        check_program_flags(invocation_);
    }

    /// Gives the title too. It is the file's name, or if two files share one, the path as typed.
    std::string add_title(const std::string& file) {
        const auto is_namesake = [&](const std::string& other) {
            return fs::path{other}.filename() == fs::path{file}.filename();
        };
        const bool shared = std::ranges::count_if(file_operands(invocation_), is_namesake) > 1;
        return titles_.emplace_back(shared ? file : fs::path{file}.filename().string());
    }

    void add(trace::Subject subject, const std::string& name) {
        if (std::ranges::contains(selection_.subjects, name, &trace::Subject::name))
            throw Trouble{"{} is named twice", name};
        subject.name = name;
        selection_.subjects.push_back(std::move(subject));
    }

    void add_effect(const catalog::Effect& effect) {
        // Beside a script, --csharp-debug is about the script.
        Invocation asked = invocation_;
        if (!scripts_.empty() && !asked.has("--csharp")) asked.flags.erase("--csharp-debug");
        for (const std::string& variant : requested_variants(asked, {lone_variant(asked)})) {
            for (const trace::Subject& subject : subjects_for(effect, variant, invocation_))
                add(subject, effects_.size() > 1 ? effect.name + ':' + subject.name : subject.name);
        }
        arguments_for(effect.parameters, selection_.scenario);
        for (const catalog::Parameter& parameter : effect.parameters) know(parameter.name);
        titles_.push_back(effect.name);
        selection_.lessons.push_back(effect.lesson);
    }

    /// A hunt for garbage must see Update too. But beside a C++ file or a trace, a script has to
    /// end when they do.
    [[nodiscard]] bool follows_update() const {
        return scripts_.size() == invocation_.operands.size() &&
               (selection_.budget.is_set() || versions_.size() > 1);
    }

    void add_script(const std::string& file) {
        const auto version = std::ranges::find(versions_, file, &ScriptVersion::named_after);
        if (version != versions_.end()) {
            tell_if_pasted(file);
            const subjects::ScriptOptions options = options_for(*version);
            const std::string title = add_title(file);
            if (ported_ && version == versions_.begin()) {
                add_ported_script(title, version->files, options);
                return;
            }
            const subjects::ScriptSubject subject =
                subjects::script_subject(version->files, options);
            add(static_cast<const trace::Subject&>(subject), title);
            add_project_notices(title, subject.first_notices);
            add_lowerer(version->files, options);
        } else if (!programs_.empty() && source::outline_of(file).has_yield) {
            tell(file +
                 " is compiled with the program, and its iterators run only if that calls them");
        }
    }

    void add_ported_script(const std::string& title, const std::vector<fs::path>& files,
                           const subjects::ScriptOptions& options) {
        add_project_notices(title, ported_->rehearsal->subject().first_notices);
        if (!asks_for_ports(invocation_)) {
            add(ported_->rehearsal->subject(), title);
            add_lowerer(files, options);
            return;
        }
        for (const trace::Subject& subject :
             variants_of_script(*ported_, invocation_, selection_.scenario)) {
            add(subject, subject.name);
            if (subject.style != trace::Style::csharp)
                selection_.recipes[subject.name] = {.is_script = true};
        }
    }

    void add_project_notices(const std::string& title, const Names& notices) {
        for (const std::string& notice : notices)
            selection_.project_notices.push_back(trace::Identity{title}.says(notice));
    }

    void tell_of_helpers() const {
        if (versions_.size() != 1 || scripts_.size() < 2) return;
        // Within a project, a second file is named to give its script an Update.
        if (project::project_around(scripts_[1])) return;
        if (scripts_.size() == 2) {
            tell(fmt::format("{0} is compiled with {1} and not run; if it is another version of "
                             "that script, write --vs {0}",
                             scripts_[1], scripts_[0]));
        } else {
            tell(fmt::format(
                "the {} other .cs files are compiled with {} and not run; if one is another "
                "version of that script, write --vs before it",
                scripts_.size() - 1, scripts_[0]));
        }
    }

    /// All of a script's iterators are shown, since the chosen one may start the others.
    void add_lowerer(const std::vector<fs::path>& files, subjects::ScriptOptions options) {
        options.coroutine.reset();
        trace::Scenario scenario = selection_.scenario;
        scenario.frame_limit = std::min(scenario.frame_limit, trace::Scenario{}.frame_limit);
        selection_.lowerers.emplace_back(selection_.subjects.back().name, [=] {
            return prove::lowered_script(files, options, scenario);
        });
    }

    void add_program(const std::string& file) {
        if (kind_of(file) == OperandKind::script) tell_if_pasted(file);
        for (const trace::Subject& subject :
             program_subjects(file, add_title(file), programs_, invocation_)) {
            add(subject, subject.name);
            if (kind_of(file) == OperandKind::cpp)
                selection_.recipes[subject.name] = {.is_program = true};
        }
    }

    void add_cpp(const std::string& file) {
        const trace::Source source = source::read_source(file);
        const subjects::CppOutline outline = subjects::cpp_outline_of(source);
        const bool is_snippet = outline.kind == subjects::CppOutline::Kind::snippet;
        const bool is_script = outline.kind == subjects::CppOutline::Kind::script;
        const std::string name = add_title(file);
        if (is_script && !ported_)
            tell(name + ": its script is not named, so its references are null, and only --call "
                        "starts what it does not start itself");
        if (is_snippet) tell(fmt::format("{}: {}", name, subjects::what_is_assumed(outline)));

        for (Build& build : builds_from(invocation_)) {
            if (is_snippet) build.recipe = subjects::for_snippet(build.recipe, outline);
            build.recipe.is_script = is_script;
            subjects::CppOptions options = cpp_options_from(invocation_, build);
            if (is_script && selection_.rehearsal)
                options.handover = selection_.rehearsal->handover();
            options.fallbacks = catalog_defaults();
            const subjects::CppSubject& port = ports_.emplace_back(cpp_subject(source, options));
            for (const std::string& parameter : port.parameters) know(parameter);
            add(static_cast<const trace::Subject&>(port), build.name_for(name));
            selection_.recipes[build.name_for(name)] = build.recipe;
        }
    }

    [[nodiscard]] std::map<std::string, std::string> catalog_defaults() const {
        std::map<std::string, std::string> defaults;
        // In the catalog's order, so that the order of the operands does not matter.
        for (const catalog::Effect* effect :
             std::set<const catalog::Effect*>{effects_.begin(), effects_.end()}) {
            for (const catalog::Parameter& parameter : effect->parameters)
                defaults.emplace(parameter.name, catalog::to_text(parameter.default_value));
        }
        return defaults;
    }

    void add_traces(const std::string& file) {
        auto& [traces, scenario] = saved_.in(file);
        const std::string name = add_title(file);
        const std::string recorded =
            views::scenario_caption(scenario.value_or(selection_.scenario));
        if (recorded != views::scenario_caption(selection_.scenario))
            tell(fmt::format("{}: it was recorded with other settings: {}; this run has {}", name,
                             recorded, views::scenario_caption(selection_.scenario)));

        for (std::size_t i = 0; i < traces.size(); ++i) {
            const std::string variant =
                traces[i].name.empty() ? std::to_string(i + 1) : traces[i].name;
            if (traces[i].source.path.empty()) traces[i].source.path = file;
            add(subjects::saved_subject(std::move(traces[i])),
                traces.size() == 1 ? name : fmt::format("{}:{}", name, variant));
        }
    }

    void know(const std::string& parameter) {
        if (!std::ranges::contains(known_, parameter)) known_.push_back(parameter);
    }

    /// A script checks every name itself when it runs.
    void check_parameters() const {
        for (const std::string& name : typed_ | std::views::keys) {
            const auto takes_it = [&](const subjects::CppSubject& port) {
                return takes(port, name);
            };
            if (!scripts_.empty() || std::ranges::contains(known_, name) ||
                std::ranges::any_of(ports_, takes_it))
                continue;
            throw Trouble{"{} parameter '{}': {}",
                          titles_.size() == 1 ? titles_.front() + " has no" : "none of these has a",
                          name, suggestion(name, known_)};
        }
        for (const subjects::CppSubject& port : ports_) {
            for (const std::string& name : typed_ | std::views::keys) {
                if (!takes(port, name))
                    tell(fmt::format("{}: it has no parameter {} to set", port.name, name));
            }
        }
    }

    Invocation invocation_;
    Names scripts_;
    Names programs_;
    std::vector<ScriptVersion> versions_;
    std::map<std::string, std::string> typed_;
    Names value_notices_;
    std::vector<const catalog::Effect*> effects_;
    TraceOperands saved_;

    Selection selection_;
    Names titles_;
    /// The parameters of the effects and of the C++ files.
    Names known_;
    std::vector<subjects::CppSubject> ports_;
    std::optional<prove::ScriptToPort> ported_;
};

} // namespace

Selection select_files(const Invocation& invocation) {
    return SelectionBuilder{invocation}.build();
}

} // namespace tracecmp::cli
