// tracecmp serve --class DIR
#include <sched.h>

#include "tools/cli/command.hpp"
#include "tools/cli/course_flags.hpp"
#include "tools/serve/settings.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli::serve_command {
namespace {

constexpr int most_jobs = 32;

/// Those that this process may use, which in a container can be fewer than the machine has.
int usable_cores() {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    return CPU_COUNT(&cores);
}

Status run(serve::Settings& settings, const CommandLine& /*line*/) {
    if (settings.class_folder.empty()) {
        throw Trouble{"name the folder that keeps the attendees' work, as in: tracecmp serve "
                      "--class monday"};
    }
    serve::become_server(settings);
}

Command describe(serve::Settings& settings) {
    settings.jobs = std::clamp(usable_cores(), 1, most_jobs);
    const auto port = [&](const Values& it) {
        settings.port = static_cast<int>(it.integer(0, 65535));
    };
    const auto jobs = [&](const Values& it) {
        settings.jobs = static_cast<int>(it.integer(1, most_jobs));
    };
    return {.name = "serve",
            .summary = "Let a whole class use tracecmp from a browser, with nothing to install. "
                       "Their code runs in a sandbox on this machine.",
            .flags = Flags{{"--class", "DIR",
                            "The folder that keeps the attendees' work, and the keys of the links. "
                            "Required. It is made if need be.",
                            stores(settings.class_folder)}} +
                     course_flags(settings.course) +
                     Flags{{"--listen", "ADDRESS",
                            "The address to listen on. 0.0.0.0 lets the local network in. Default: "
                            "127.0.0.1, which only this machine can reach.",
                            stores(settings.address)},
                           {"--port", "N", "The port, or 0 for a free one. Default: 8023.", port},
                           {"--jobs", "N", "How many jobs run at once. Default: one for each core.",
                            jobs}},
            .examples = {"tracecmp serve --class monday",
                         "tracecmp serve --class monday --listen 0.0.0.0",
                         "tracecmp serve --class studio --course my-course --port 8080"}};
}

const Registration registration{75, with_request<serve::Settings, describe, run>};

} // namespace
} // namespace tracecmp::cli::serve_command
