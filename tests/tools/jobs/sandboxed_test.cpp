// What a real job sees. The probe is its C++ file here, as an attendee's would be.
#include "tools/jobs/sandboxed.hpp"

#include <array>
#include <cstdlib>

#include <arpa/inet.h>
#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "tests/support/probe.hpp"
#include "tools/jobs/sandboxed/warm_ups.hpp"
#include "tools/support/embedded.hpp"
#include "tools/workshop/course.hpp"

namespace tracecmp::testing::sandboxed_test {

namespace fs = std::filesystem;
using jobs::SandboxJob;

namespace {

/// It accepts nobody. The kernel completes a connection all the same.
struct Listener {
    Listener() {
        sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof place;
        auto* general = reinterpret_cast<sockaddr*>(&place); // NOLINT(*-reinterpret-cast)
        REQUIRE(bind(listening.number(), general, size) == 0);
        REQUIRE(listen(listening.number(), 4) == 0);
        REQUIRE(getsockname(listening.number(), general, &size) == 0);
        port = ntohs(place.sin_port);
    }
    process::Descriptor listening{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    int port = 0;
};

std::string host_name() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

/// What a traced program has printed.
std::string printed_in(const nlohmann::ordered_json& json) {
    std::string text;
    for (const auto& frame : json.at("variants").at(0).at("frames")) {
        for (const auto& line : frame.at("log")) text += line.at("text").get<std::string>() + '\n';
    }
    return text;
}

SandboxJob changed_effect() {
    const std::string text{embedded_file("tools/jobs/sandboxed/samples/effect.cpp.in")};
    return {{{"mine.cpp", text + "\nint changed;\n"}}, {"mine.cpp"}};
}

/// A bwrap that is new enough, and is not allowed to make a sandbox.
Setting with_refusing_bubblewrap(const Folder& folder) {
    folder.write("path/bwrap", "#!/bin/sh\n[ $1 != --version ] || exec echo bubblewrap 0.9.0\n"
                               "echo 'bwrap: no namespace for you' >&2; exit 1\n");
    permissions(folder / "path/bwrap", fs::perms::owner_all);
    Setting setting = folder.setting();
    setting.environment["PATH"] = (folder / "path").string() + ':' + environment("PATH");
    return setting;
}

} // namespace

TEST_CASE("A job reaches nothing of the machine, the server or the instructor's cache",
          "[sandbox][elsewhere]") {
    const Folder folder;
    folder.write("marker", "");
    const Listener listener;
    const process::Descriptor inherited{open((folder / "marker").c_str(), O_RDONLY)};
    setenv("SANDBOX_TEST_MARKER", "1", 1);
    const fs::path headers = toolchain::require_kit().headers;
    const fs::path program_header = headers / "tools/entry/entry.hpp";

    Words forbidden{"read " + (folder / "marker").string(),
                    "read " + (source_dir() / "README.md").string(),
                    "read /etc/passwd",
                    "descriptor " + (folder / "marker").string(),
                    "variable SANDBOX_TEST_MARKER",
                    fmt::format("connect {}", listener.port),
                    fmt::format("see-process {}", getpid()),
                    "read " + process::request_file("the instructor's").string(),
                    "change " + program_header.string()};
    for (const char* kind : {"programs", "objects", "scripts", "projects", "sources"}) {
        const auto fill = [](const fs::path& out) { write_file(out / "marker", ""); };
        forbidden.push_back("read " + process::cached_folder(kind, {"marker"}, fill).string());
    }
    if (host_name() != "sandbox") forbidden.push_back("host " + host_name());
    CHECK(probe_outside(forbidden) == all_answered("yes", forbidden));

    // What it adds to the cache, and to any other folder, is its own and goes with it.
    const fs::path planted = process::cache_root() / "programs/planted";
    const Words allowed{"read " + program_header.string(), "create " + planted.string()};
    jobs::Sandboxed sandboxed{program()};
    sandboxed.add_warm_ups({{jobs::warm_ups_for(changed_effect()).general.at(0),
                             [](const SandboxJob&) { return true; }}});
    const jobs::SandboxResult result = sandboxed.run(
        {.files = {{"probe.cpp", read_file(sample("sandbox_probe.cpp"))},
                   {"orders", joined(forbidden, "\n") + '\n' + joined(allowed, "\n")}},
         .arguments = {"probe.cpp", "--format=json"}});
    unsetenv("SANDBOX_TEST_MARKER");
    INFO(result.err);
    REQUIRE(result.status == 0);
    CHECK(printed_in(nlohmann::ordered_json::parse(result.out)) ==
          all_answered("no", forbidden) + all_answered("yes", allowed));
    CHECK_FALSE(exists(planted));
}

TEST_CASE("A job is given its precompiled headers, and is told of a cap that it hits",
          "[sandbox][elsewhere]") {
    // A precompiled header alone is larger than this.
    const jobs::Sandboxed sandboxed{program(), {}, {.disk_bytes = std::size_t{40} << 20U}};
    const jobs::SandboxResult result = sandboxed.run(changed_effect());
    INFO(result.err);
    CHECK(result.status == 0);
    CHECK_THAT(result.out, ContainsSubstring("TRACED"));

    const jobs::Sandboxed quiet{program(), {}, {.output_bytes = 1024}};
    const jobs::SandboxResult stopped = quiet.run({.arguments = {"--help"}});
    CHECK(stopped.status == 2);
    CHECK(stopped.cap == process::Cap::output);
    CHECK(stopped.out.size() == 1024);
    CHECK(stopped.err == "tracecmp: the job was stopped at its cap on output, which is "
                         "0.000976562 MiB\n");
}

TEST_CASE("C# gives the same answer in a job as outside, on both runtimes",
          "[sandbox][elsewhere]") {
    needs_csharp();
    const jobs::Sandboxed sandboxed{program()};
    for (const char* runtime : {"unity", "dotnet"}) {
        const Words arguments{"TimeWarp", "--csharp", "--runtime", runtime};
        const jobs::SandboxResult result = sandboxed.run({.arguments = arguments});
        INFO(result.err);
        CHECK(result.status == 0);
        CHECK(result.out == tracecmp(arguments).out);
    }
}

TEST_CASE("Nothing that a job has made up gets into a warm-up", "[sandbox][elsewhere]") {
    const auto warm_ups_of = [](const std::map<std::string, std::string>& files, Words words) {
        for (const auto& file : files) words.push_back(file.first);
        auto [all, particular] = jobs::warm_ups_for({files, words});
        append(all, particular);
        std::string text;
        for (const SandboxJob& job : all) text += fmt::format("{}{}", job.arguments, job.files);
        return text;
    };
    const Words flags{"lower", "--opt=0,SLY", "--runtime",  "SLY",    "--std",
                      "SLY",   "-DSLY",       "--compiler", "gcc,SLY"};
    for (const std::string& text :
         {warm_ups_of({{"SLY.cpp", "SLY"}, {"SLY.cs", "SLY"}}, flags),
          warm_ups_of({{"a.cpp", "#include <map>\n#include <SLY>\nint main() {}"}}, flags)}) {
        CHECK_FALSE(text.empty());
        CHECK_THAT(text, !ContainsSubstring("SLY"));
    }
    CHECK_THAT(warm_ups_of({{"a.cpp", "#include <map>\nint main() {}"}}, flags),
               ContainsSubstring("#include <map>"));
}

TEST_CASE("The status of a class is checked in the sandbox, or not at all",
          "[sandbox][elsewhere]") {
    const Folder folder;
    const fs::path marker = folder / "ran";
    const workshop::Course course = workshop::open_course();
    REQUIRE(folder.tracecmp({"workshop", "init", "class/ada"}).status == 0);
    folder.write("class/ada/lower_fade.cpp",
                 fmt::format("{}\n#include <cstdio>\nauto* trace_left = std::fopen({:?}, \"w\");\n",
                             course.exercise("lower_fade").solution, marker.string()));
    const Words status{"workshop", "status", "class/ada"};

    CHECK_THAT(folder.tracecmp(status).out, ContainsSubstring("1/17"));
    REQUIRE(remove(marker));

    folder.write("class/.class/version", "1\n");
    CHECK_THAT(folder.tracecmp(status).out, ContainsSubstring("1/17"));
    check_refused(tracecmp(status, with_refusing_bubblewrap(folder)),
                  "cannot make a sandbox (bwrap: no namespace for you).");
    CHECK_THAT(
        folder.tracecmp({"workshop", "check", "class/ada/lower_fade.cpp", "--course", "builtin"})
            .err,
        ContainsSubstring("checks it in a sandbox"));
    CHECK_THAT(tracecmp({"workshop", "check", "lower_fade"}, {.folder = folder / "class/ada"}).err,
               ContainsSubstring("`tracecmp workshop status` checks it in a sandbox"));
    CHECK_FALSE(exists(marker));
}

TEST_CASE("The doctor tries the sandbox, and a machine is ready without one",
          "[sandbox][elsewhere]") {
    const Folder folder;
    const jobs::Sandboxed installed{program()};
    const Words doctor{"doctor", "--width", "400"};
    const Ran usual = folder.tracecmp(doctor);
    CHECK_THAT(usual.out, ContainsSubstring("Sandbox      ready    bubblewrap "));

    const Ran refused = tracecmp(doctor, with_refusing_bubblewrap(folder));
    CHECK_THAT(refused.out, ContainsSubstring("Sandbox      optional "));
    CHECK_THAT(refused.out, ContainsSubstring("no namespace for you"));
    CHECK(refused.status == usual.status);
}

} // namespace tracecmp::testing::sandboxed_test
