// The server. `tracecmp serve` starts it, as tools/serve/settings.hpp explains.
#include <csignal>
#include <cstdio>
#include <ranges>
#include <thread>

#include <malloc.h>

#include "tools/process/cache.hpp"
#include "tools/serve/room/catalog_files.hpp"
#include "tools/serve/server/addresses.hpp"
#include "tools/serve/server/site.hpp"
#include "tools/serve/settings.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/workshop/warm_ups.hpp"

namespace tracecmp::serve {
namespace {

void print_links(const Room& room, const Settings& settings) {
    const auto& [attendees, instructor] = room.classroom.keys();
    fmt::print("Attendees: {0}#key={1}\nInstructor: {0}#key={2}\n", room.urls.front(), attendees,
               instructor);
    std::fflush(stdout);
    for (const std::string& url : room.urls | std::views::drop(1))
        toolchain::announce(fmt::format("on another network, the links begin with {}", url));
    toolchain::announce(is_loopback(settings.address)
                            ? "only this machine can open these links; --listen 0.0.0.0 lets the "
                              "room in"
                            : "this is plain HTTP, so serve only a network that you trust");
    toolchain::announce("Ctrl+C stops the server. The work and the links stay good");
}

void warm_up(const jobs::Sandboxed& sandbox, const std::stop_token& stop) {
    if (environment("TRACECMP_WARM_UP") == "at-need") return;
    std::ranges::for_each(sandbox.warm_up(stop), toolchain::announce);
    toolchain::announce("warmed up, so the first runs are as quick as later ones");
}

void run(const Settings& settings) {
    const std::filesystem::path here =
        std::filesystem::read_symlink("/proc/self/exe").parent_path();
    // What can fail at once comes first, and what takes long comes last.
    HttpServer server{settings.address, settings.port};
    jobs::Sandboxed sandbox{
        here.parent_path().parent_path() / "bin/tracecmp",
        {std::filesystem::weakly_canonical(std::filesystem::absolute(settings.class_folder))}};
    Classroom classroom{settings.class_folder, settings.course};
    std::ranges::for_each(sandbox.prepare(), toolchain::announce);
    sandbox.add_warm_ups(warm_ups_of(classroom.course()));
    sandbox.add_warm_ups(warm_ups_of_catalog());

    process::with_scratch_folder("results", [&](const std::filesystem::path& results) {
        Runner runner{[&](const jobs::SandboxJob& job) { return sandbox.run(job); },
                      ResultCache{results}, static_cast<std::size_t>(settings.jobs)};
        Snippets snippets{classroom.layout().snippets()};
        const Room room{classroom, runner, snippets, urls_of(settings.address, server.port())};
        const Site site{room, here / "page"};
        print_links(room, settings);
        const std::jthread warming{[&](const std::stop_token& stop) { warm_up(sandbox, stop); }};
        server.serve([&](const HttpRequest& request) { return site.answer(request); });
    });
}

} // namespace
} // namespace tracecmp::serve

int main(int argc, char** argv) {
    using namespace tracecmp;
    std::signal(SIGPIPE, SIG_IGN);
    // Otherwise each of many threads would keep a heap of its own, as large as it has ever been.
    mallopt(M_ARENA_MAX, 2);
    try {
        serve::run(serve::settings_from({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        toolchain::announce(error.what());
    }
    return 2;
}
