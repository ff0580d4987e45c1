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
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {

/// what() sums it up.
class PortRefused : public Trouble {
public:
    PortRefused(const std::string& script, std::vector<std::string> all);

    /// As in "Door.cs:12: cannot translate Physics.Raycast".
    std::vector<std::string> lines;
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

private:
    [[nodiscard]] std::filesystem::path path_of(std::size_t file) const;
    [[nodiscard]] std::string place_of(std::size_t file, int line) const;

    std::filesystem::path path_;
    std::future<port::Script> binding_;
    port::Script script_;
    lower::Dialect dialect_;
};

} // namespace tracecmp::prove
