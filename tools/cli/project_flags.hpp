// The flags that say where a script's classes and serialized values come from.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "tools/cli/command.hpp"
#include "tools/subjects/script_subject.hpp"

namespace tracecmp::cli {

Flags project_flags();

/// The one that --project names. Or else the one around the script, or around another script of the
/// command line, since a second version may lie anywhere. Null if there is none.
std::shared_ptr<const project::Project> project_for(const std::filesystem::path& script,
                                                    const Invocation& invocation);

subjects::ScriptOptions script_options_for(const std::filesystem::path& script,
                                           const Invocation& invocation);

/// Adds the values that were saved for the first of these files to the scenario, and gives the
/// notices about that. It compiles them, and throws Trouble as compile_script() does.
std::vector<std::string> add_saved_values(const std::vector<std::filesystem::path>& files,
                                          const subjects::ScriptOptions& options,
                                          const Invocation& invocation, trace::Scenario& scenario);

} // namespace tracecmp::cli
