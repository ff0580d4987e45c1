// A script together with the C++ that tools/port makes of it, compiled and ready to be compared.
#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "tools/port/port.hpp"
#include "tools/prove/port/rehearsal.hpp"
#include "tools/subjects/cpp_subject.hpp"
#include "tools/subjects/script_subject.hpp"
#include "tools/support/diagnostic.hpp"
#include "tools/trace/comparison.hpp"

namespace tracecmp::subjects {
struct ScriptSources;
} // namespace tracecmp::subjects

namespace tracecmp::prove {

/// Each diagnostic is as in "Door.cs:12: cannot translate Physics.Raycast".
class PortRefused : public TroubleInCode {
public:
    PortRefused(const std::string& script, const std::vector<Diagnostic>& all);
};

class ScriptToPort {
public:
    /// The first file is the script. It is compiled now, and with `translates` Roslyn also binds it
    /// for the translator meanwhile. Throws Trouble as script_subject() does.
    ScriptToPort(const std::vector<std::filesystem::path>& files, subjects::ScriptOptions options,
                 bool translates);

    std::shared_ptr<Rehearsal> rehearsal;

    /// The script runs in that scenario, which decides what is taken into the port. Throws
    /// PortRefused if some of that has no translation.
    std::vector<port::Port> translated(const std::vector<port::Variant>& variants,
                                       const trace::Scenario& scenario);

    /// Compiles them side by side. Their sources are said to lie in `folder`. Throws PortRefused if
    /// one does not compile.
    [[nodiscard]] std::vector<subjects::CppSubject> compiled(const std::vector<port::Port>& ports,
                                                             const std::filesystem::path& folder,
                                                             subjects::CppOptions options) const;

    /// For each line of the port: the line of C# that it came from, or 0.
    [[nodiscard]] std::vector<trace::Place> origins_of(const port::Port& port) const;

private:
    std::filesystem::path path_;
    std::shared_ptr<const subjects::ScriptSources> sources_;
    /// Of each of the script's files, as the user knows it.
    std::vector<std::string> paths_;
    std::future<port::Script> binding_;
    port::Script script_;
    lower::Dialect dialect_;
};

} // namespace tracecmp::prove
