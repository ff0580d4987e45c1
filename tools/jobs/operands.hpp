// How each kind of operand joins a selection. Each part below has a .cpp file of its own.
#pragma once

#include "tools/jobs/selection.hpp"
#include "tools/prove/coroutines/lowered_program.hpp"
#include "tools/prove/port/ported_script.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/trace/saved_trace.hpp"

namespace tracecmp::jobs {

/// A selection with files in it, while its operands are being added.
struct Draft : Selection {
    const RunRequest& request;
    Notices& notices;
    /// One for each operand that has subjects of its own.
    Names titles;
    /// Those of the effects and of the C++ files.
    Names parameters;
    std::vector<subjects::CppSubject> cpp_effects;

    /// Gives the title too.
    std::string add_title(const std::string& file);
};

// catalog_effects.cpp

/// Gives a selection that has no subjects yet one variant of each of its effects.
Selection side_by_side(Selection selection, const RunRequest& request);
/// Makes it into one selection for each effect, with those of the variants that the effect has.
std::vector<Selection> each_alone(const Selection& empty, const RunRequest& request);
/// Beside files, it gives one variant unless the request names more.
void add_effect(Draft& draft, const catalog::Effect& effect);

// cpp_effects.cpp

/// Adds a subject for each build.
void add_cpp_effect(Draft& draft, const std::string& file);
/// Throws Trouble for a parameter that no operand has.
void check_parameters(Draft& draft);

/// The recipe of a user's effect, snippet or port.
subjects::CppOptions effect_options(subjects::CppOptions options,
                                    const subjects::CppOutline& outline,
                                    const toolchain::CppFlags& flags);

// cpp_lowering.cpp

prove::CppInput effect_to_lower(const trace::Source& source, const subjects::CppOptions& options,
                                const trace::Scenario& scenario);
/// Throws Trouble unless the variant is one that is a C++ coroutine.
prove::CppInput variant_to_lower(const catalog::Effect& effect, const std::string& variant,
                                 const trace::Scenario& scenario);
/// Lets a view ask for the generated code of that subject, if `source` or its headers may have any.
void add_cpp_lowerer(Draft& draft, const std::string& subject,
                     const std::function<prove::CppInput()>& input, const trace::Source& source);

// saved_traces.cpp

/// Where several files could answer a question, the first by name does, so the order of the
/// operands does not matter.
class SavedTraces {
public:
    /// Reads the files. Throws Trouble if one is no trace.
    explicit SavedTraces(const Names& files);

    [[nodiscard]] bool is_program(const std::string& file) const;
    [[nodiscard]] bool has_scenario() const;
    /// What runs beside a trace runs as the trace did, and for as long, unless the user says not.
    void set_up(Draft& draft) const;
    void add_to(Draft& draft, const std::string& file);

private:
    std::map<std::string, trace::SavedTraces> files_;
};

// programs.cpp

/// Those of the request's .cpp files that have a main.
Names cpp_files_with_main(const RunRequest& request);
/// Throws Trouble for a flag that only an effect takes.
void check_program_flags(const RunRequest& request, bool has_walked_iterator);
/// The operands that are programs, or else none. A source file that is not among them is compiled
/// with each that is of its language. Throws Trouble if an effect stands beside them, or if a flag
/// does not suit them.
Names programs_among(const RunRequest& request, const SavedTraces& saved);
/// For a source file of a request that has those `programs`.
void add_program(Draft& draft, const Operand& file, const Names& programs);

// script_versions.cpp

struct ScriptVersion {
    /// The first of its files that sets it apart from the other versions.
    std::string named_after;
    /// The script, and then the classes that it needs.
    std::vector<std::filesystem::path> files;
};

/// The first of `scripts` is the script. Each of `renamed` is a further version of that, unless it
/// declares a class of one of the other files. A file that has one version is in every version.
std::vector<ScriptVersion> versions_of(const std::vector<std::string>& scripts,
                                       const std::vector<std::string>& renamed);

// scripts.cpp

/// The .cs files of a request without programs. They make one subject for each version.
class Scripts {
public:
    /// Adds the values that the script's project has saved to the draft's scenario, unless it
    /// `has_values` from a trace. So it comes before any operand is added.
    Scripts(Draft& draft, bool has_values);

    /// Does nothing for a file that is only compiled with the script.
    void add(const std::string& file);
    void note_files_not_run() const;

private:
    [[nodiscard]] subjects::ScriptOptions options_for(const ScriptVersion& version) const;

    Draft& draft_;
    Names files_;
    std::vector<ScriptVersion> versions_;
    /// About the saved values. The first version's run has them.
    Notices value_notices_;
    /// The first version, if it has ports.
    std::optional<prove::ScriptToPort> ported_;
};

} // namespace tracecmp::jobs
