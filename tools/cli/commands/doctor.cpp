// tracecmp doctor [--install]
#include <stdexcept>

#include <fmt/format.h>

#include "tools/cli/doctor/abilities.hpp"
#include "tools/cli/output.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli::doctor_command {
namespace {

using views::Ink;

struct Request {
    bool install = false;
    views::Terminal terminal = usual_terminal();
};

/// Prints its row, and says whether it is ready or can be done without.
bool examine(const doctor::Ability& ability, bool install, const views::Terminal& terminal) {
    bool ready = true;
    std::string detail;
    try {
        if (install && ability.prepare != nullptr) ability.prepare();
        detail = ability.look();
    } catch (const std::runtime_error& trouble) {
        ready = false;
        detail = trouble.what();
    }

    const std::string name = fmt::format("{:<13}", ability.name);
    const bool suffices = ready || ability.is_optional;
    const char* if_absent = ability.is_optional ? "optional " : "MISSING  ";
    const std::string verdict = ready ? "ready    " : if_absent;
    std::string row = terminal.paragraph(detail, Ink::plain, name + verdict);
    print(row.replace(name.size(), verdict.size(),
                      terminal.paint(verdict, suffices ? Ink::good : Ink::bad)));
    flush(); // The next may take minutes.
    return suffices;
}

Status run(Request& request, const CommandLine& /*line*/) {
    const auto& [install, terminal] = request;
    bool all_ready = true;
    for (const doctor::Ability& ability : doctor::abilities())
        all_ready = examine(ability, install, terminal) && all_ready;

    if (!all_ready && install) throw Trouble{"could not get what is marked MISSING"};
    if (!all_ready) return Status::diverged;
    print('\n' + terminal.paragraph(
                     install
                         ? "Everything was tried and works. Nothing needs the network now. "
                           "Clang is the exception: it is optional, and was neither fetched nor "
                           "tried."
                         : "Everything that is needed is here. `tracecmp doctor --install` tries "
                           "each such part, and builds now what its first use would wait for."));
    return Status::ok;
}

Command describe(Request& request) {
    return {.name = "doctor",
            .summary = "Say what this machine can do, and how to get the rest. The status is 1 if "
                       "anything is missing.",
            .flags = Flags{{"--install", "",
                            "Get and build it all now, so that nothing needs the network later.",
                            sets(request.install, true)}} +
                     terminal_flags(request.terminal),
            .examples = {"tracecmp doctor", "tracecmp doctor --install"}};
}

const Registration registration{80, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::doctor_command
