// Where a .cs file's other classes and its serialized values come from, whichever job it is for.
#pragma once

#include "tools/jobs/request.hpp"
#include "tools/jobs/result.hpp"
#include "tools/subjects/script_subject.hpp"

namespace tracecmp::jobs {

/// The one that the request names. Or else the one around the script, or around another .cs file of
/// the request, since a second version may lie anywhere. Null if there is none.
std::shared_ptr<project::Project> project_for(const std::filesystem::path& script,
                                              const Request& request);

subjects::ScriptOptions script_options(const std::filesystem::path& script, const Request& request,
                                       const csharp::Options& csharp);

/// Adds the values that were saved for the first of these files to the scenario, and gives the
/// notices about that. It compiles them, and throws Trouble as compile_script() does.
Notices add_saved_values(const std::vector<std::filesystem::path>& files,
                         const subjects::ScriptOptions& options, const Request& request,
                         trace::Scenario& scenario);

/// If the file is only methods, with no class around them, says what is assumed about it.
void note_if_pasted(const std::filesystem::path& file, Notices& notices);

} // namespace tracecmp::jobs
