// tracecmp doctor [--install]
//
// What tracecmp can do on this machine. Looking is quick and installs nothing. Preparing goes the
// way that real use goes, so it leaves in the cache exactly what real use will ask for.
#include <stdexcept>

#include <fmt/format.h>

#include "tools/catalog/catalog.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/starter/starter.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/jobs/sandboxed.hpp"
#include "tools/process/cache.hpp"
#include "tools/subjects/cpp_subject.hpp"
#include "tools/subjects/variant_subject.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/toolchain/bubblewrap.hpp"
#include "tools/toolchain/compilers.hpp"
#include "tools/toolchain/dotnet.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/toolchain/mono.hpp"

namespace tracecmp::cli::doctor_command {
namespace {

namespace fs = std::filesystem;
using csharp::Optimize;
using toolchain::Sanitize;
using views::Ink;

struct Ability {
    std::string name;
    /// Says what provides it. Throws Trouble that says what is lost without it, and how to get it.
    std::string (*look)() = nullptr;
    /// Installs and builds all that it needs, and tries it. Null if there is nothing to get.
    void (*prepare)() = nullptr;
    /// Whether a machine is ready without it.
    bool is_optional = false;
};

/// Throws Trouble unless it finishes.
trace::Ending try_out(const subjects::Subject& subject) {
    trace::Scenario scenario;
    scenario.inspect = true;
    const auto run = subject.stepped()(scenario);
    while (run->next_frame()) continue;
    trace::Ending ending = run->finish();
    if (ending.outcome != trace::Outcome::finished)
        throw Trouble{"a trial run did not finish: {}", ending.cause};
    return ending;
}

std::string how_to_install() {
    const bool has_installer = process::find_program("micromamba") ||
                               process::find_program("mamba") || process::find_program("conda");
    return fmt::format("{}run `tracecmp doctor --install`",
                       has_installer ? "" : "put micromamba, mamba or conda on PATH and ");
}

std::string look_at_catalog() {
    const trace::Ending ending =
        try_out(subjects::variant_subject(catalog::find_effect("TimeWarp"), "lowered"));
    return fmt::format("{} effects, built with {}", catalog::effects().size(), ending.built_with);
}

std::string look_at_frames() {
    if (try_out(subjects::variant_subject(catalog::find_effect("TimeWarp"), "awaitable"))
            .layouts.empty()) {
        throw Trouble{"Fields and layouts of C++ coroutines are read from debug information, and "
                      "this program has none. Build it with GCC and -g, and do not strip it."};
    }
    return "read from this program's debug information";
}

std::string look_at_cache() {
    const fs::path root = process::cache_root();
    try {
        create_directories(root);
        const process::ScratchFolder trial{root};
    } catch (const std::runtime_error&) {
        throw Trouble{"Files and C# are compiled into {}, which cannot be written. Set "
                      "TRACECMP_CACHE to another folder.",
                      root.string()};
    }
    return root;
}

std::string look_at_cpp() {
    if (const auto gcc = toolchain::find_kit_compiler()) {
        toolchain::require_kit();
        return fmt::format("GCC {}, {}", gcc->version, gcc->program.string());
    }
    throw Trouble{"Your .cpp files and the exercises need GCC 14 or later. Put its g++ on PATH{}.",
                  toolchain::may_install_compilers() ? ", or " + how_to_install() : ""};
}

std::string look_at_sanitizers() {
    const auto gcc = toolchain::find_kit_compiler();
    if (!gcc || !gcc->library("libasan.so") || !gcc->library("libubsan.so")) {
        throw Trouble{"--sanitize and the exercises on dangling need {}.",
                      gcc ? "GCC's libasan and libubsan. Install your system's packages of them"
                          : "that compiler too"};
    }
    return "AddressSanitizer and UBSan";
}

/// Compiling one file precompiles the headers for all. A sanitizer's finding is explained by a
/// build with hooks, so that is prepared with it.
template <Sanitize sanitize> void prepare_cpp() {
    // Its path is the same each time, so the program too is found in the cache.
    const NewFile file = starter::files_for("Trial").back();
    try_out(subjects::cpp_subject(process::request_file(file.text, file.name),
                                  {.recipe = {sanitize}, .protocol = sanitize == Sanitize::on}));
}

std::string look_at_clang() {
    if (const auto clang = toolchain::find_pinned_clang())
        return fmt::format("Clang {}, {}", clang->version, clang->program.string());
    const auto own = toolchain::find_clang();
    const std::string how =
        toolchain::may_install_compilers() ? how_to_install() : "unset TRACECMP_TOOLCHAIN";
    if (own)
        throw Trouble{"Clang {} will do for --compiler clang, but lowering C++ needs that of "
                      "conda-forge: {}.",
                      own->version, how};
    throw Trouble{"Only --compiler clang and lowering C++ need it: {}.", how};
}

/// Lowering one effect builds the plugin, and precompiles the headers for all.
void prepare_lowering() {
    jobs::Notices unused;
    const lower::LoweredFile file =
        jobs::lowered_variant(catalog::find_effect("TimeWarp"), "awaitable", {}, unused);
    if (views::proof_word(file.lowerings.front()) != "checked")
        throw Trouble{"a trial lowering failed: {}",
                      views::proof_sentence(file.lowerings.front(), file.built_with)};
}

std::string look_at_csharp() {
    if (const auto dotnet = toolchain::find_dotnet()) {
        const fs::path sdk = dotnet->roslyn.parent_path().parent_path();
        return fmt::format(".NET SDK {}, {}", sdk.filename().string(), dotnet->root.string());
    }
    throw Trouble{"--csharp and .cs files need the .NET SDK 10. Put its dotnet on PATH, or {}.",
                  how_to_install()};
}

std::string look_at_mono() {
    if (const auto mono = toolchain::find_mono()) return "Mono 6.12, " + mono->prefix.string();
    throw Trouble{"Without Mono 6.12, C# runs on .NET, whose allocations are not Unity's. Put its "
                  "mono on PATH, or {}.",
                  how_to_install()};
}

template <csharp::Runtime runtime> void prepare_csharp() {
    toolchain::require_dotnet(); // It builds the host for either runtime.
    for (const Optimize optimize : {Optimize::on, Optimize::off})
        try_out(subjects::csharp_subject(catalog::find_effect("TimeWarp"), {optimize, runtime}));
}

std::string look_at_sandbox() {
    const auto bubblewrap = toolchain::find_bubblewrap();
    if (!bubblewrap) {
        throw Trouble{
            "Only `serve` needs it. Put the bwrap of bubblewrap 0.8 or later on PATH, or {}.",
            how_to_install()};
    }
    try {
        const jobs::Sandboxed trial{"/proc/self/exe"};
    } catch (const Trouble& trouble) {
        throw Trouble{"Only `serve` needs it, and here it will not start: {}", trouble.what()};
    }
    return fmt::format("bubblewrap {}, {}", bubblewrap->version, bubblewrap->program.string());
}

/// A file in each language that the machine has shows that its toolchain works in there too. The
/// server does the other warm-ups itself, and they need no network.
void prepare_sandbox() {
    const jobs::Sandboxed sandboxed{"/proc/self/exe"};
    const std::vector<NewFile> files = starter::files_for("Trial");
    std::vector<NewFile> tried;
    if (toolchain::find_dotnet()) tried.push_back(files.front());
    if (toolchain::find_kit_compiler()) tried.push_back(files.back());
    for (const auto& [name, text] : tried) {
        const jobs::SandboxResult result = sandboxed.run({{{name, text}}, {name}});
        if (result.status != 0)
            throw Trouble{"{} did not run in the sandbox: {}", name, trimmed(result.err)};
    }
}

/// Each needs only those before it.
std::vector<Ability> abilities() {
    return {{"Catalog", look_at_catalog},
            {"Live frames", look_at_frames},
            {"Cache", look_at_cache},
            {"C++ files", look_at_cpp, prepare_cpp<Sanitize::off>},
            {"Sanitizers", look_at_sanitizers, prepare_cpp<Sanitize::on>},
            {"C#", look_at_csharp, prepare_csharp<csharp::Runtime::dotnet>},
            {"Unity's C#", look_at_mono, prepare_csharp<csharp::Runtime::unity>},
            {"Clang", look_at_clang, prepare_lowering, /*is_optional=*/true},
            {"Sandbox", look_at_sandbox, prepare_sandbox, /*is_optional=*/true}};
}

struct Request {
    bool install = false;
    views::Terminal terminal = usual_terminal();
};

/// Prints its row, and says whether it is ready.
bool examine(const Ability& ability, bool install, const views::Terminal& terminal) {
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
    return ready;
}

Status run(Request& request, const CommandLine& /*line*/) {
    const auto& [install, terminal] = request;
    bool has_needed = true;
    bool has_optional = true;
    for (const Ability& ability : abilities()) {
        if (!examine(ability, install, terminal))
            (ability.is_optional ? has_optional : has_needed) = false;
    }

    if (!has_needed && install) throw Trouble{"could not get what is marked MISSING"};
    if (!has_needed) return Status::diverged;
    const char* tried = has_optional
                            ? "Everything was tried and works. Nothing needs the network now."
                            : "Everything was tried and works, apart from what is marked optional.";
    print('\n' + terminal.paragraph(
                     install
                         ? tried
                         : "Everything that is needed is here. `tracecmp doctor --install` tries "
                           "each part, and builds now what its first use would wait for."));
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
