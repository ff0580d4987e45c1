// .ci/package tests the rest, on a new cache: that --install leaves nothing to be set up later.
#include "tests/support/folder.hpp"
#include "tools/process/child_process.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::testing::doctor_test {

namespace fs = std::filesystem;

namespace {

/// A machine with an empty cache, and on its PATH no compiler, SDK or installer.
struct BareMachine {
    BareMachine() {
        create_directory(folder / "path");
        for (const char* name : {"bash", "sed", "tr", "cut", "cksum", "head"}) {
            if (const auto tool = process::find_program(name))
                create_symlink(*tool, folder / "path" / name);
        }
        setting.environment = {{"PATH", folder / "path"},
                               {"TRACECMP_CACHE", folder / "cache"},
                               {"TRACECMP_TOOLCHAIN", ""},
                               {"DOTNET_ROOT", folder / "path"},
                               {"CXX", ""}};
    }

    /// A program takes itself for installed if it has shared libraries of its own beside it.
    void install() {
        create_directories(folder / "bin");
        create_directories(folder / "lib/tracecmp/shared");
        copy(program(), folder / "bin");
        folder.write("lib/tracecmp/libtracecmp_entry.a", "");
        tool = folder / "bin/tracecmp";
    }

    void add_compiler(const std::string& name, int major) const {
        folder.write("path/" + name,
                     "#!/bin/sh\necho '#define __GNUC__ " + std::to_string(major) + "'\n");
        permissions(folder / "path" / name, fs::perms::owner_all);
    }

    [[nodiscard]] Ran doctor(const Words& flags = {}) const {
        Words command{tool, "doctor", "--width", "400"};
        command.insert(command.end(), flags.begin(), flags.end());
        return run(command, setting);
    }

    Folder folder;
    Setting setting = folder.setting();
    fs::path tool = program();
};

} // namespace

TEST_CASE("The doctor says what is ready, and how to get what is not", "[doctor]") {
    const BareMachine machine;
    const Ran ran = machine.doctor();
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, ContainsSubstring("Live frames  ready"));
    CHECK_THAT(ran.out, ContainsSubstring(toolchain::require_kit().compiler));
    CHECK_THAT(ran.out, ContainsSubstring("C#           MISSING"));
    CHECK_THAT(ran.out, ContainsSubstring("Clang        optional"));
    CHECK_THAT(ran.out, ContainsSubstring("put micromamba, mamba or conda on PATH and run"));
    CHECK_FALSE(exists(machine.folder / "cache/env"));
}

TEST_CASE("The doctor names a cache that cannot be written", "[doctor]") {
    const BareMachine machine;
    machine.folder.write("cache", "a file");
    const Ran ran = machine.doctor();
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, ContainsSubstring("Catalog      ready"));
    CHECK_THAT(ran.out, ContainsSubstring("Cache        MISSING"));
}

TEST_CASE("An installed program takes the machine's GCC only if it is 14 or later", "[doctor]") {
    BareMachine machine;
    machine.install();
    machine.add_compiler("g++", 13);
    CHECK_THAT(machine.doctor().out, ContainsSubstring("C++ files    MISSING"));

    machine.add_compiler("g++-14", 14);
    CHECK_THAT(machine.doctor().out, ContainsSubstring("C++ files    ready    GCC 14."));
    CHECK_THAT(machine.doctor().out, ContainsSubstring("Sanitizers   MISSING"));

    machine.add_compiler("chosen", 17);
    machine.setting.environment["CXX"] = machine.folder / "path/chosen";
    CHECK_THAT(machine.doctor().out, ContainsSubstring("C++ files    ready    GCC 17."));

    machine.setting.environment["TRACECMP_TOOLCHAIN"] = "pinned";
    CHECK_THAT(machine.doctor().out, ContainsSubstring("C++ files    MISSING"));
}

TEST_CASE("With no installer, --install fails and says what would do", "[doctor]") {
    BareMachine machine;
    machine.install();
    const Ran ran = machine.doctor({"--install"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.out, ContainsSubstring("C++ files need GCC 14 or later"));
    CHECK_THAT(ran.out, ContainsSubstring("C# needs the .NET SDK 10"));
}

TEST_CASE("Where the toolchains are present, --install tries them and succeeds", "[doctor]") {
    needs_csharp();
    const Ran ran = Folder{}.tracecmp({"doctor", "--install"});
    INFO(ran.out << ran.err);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("Everything was tried and works."));
}

} // namespace tracecmp::testing::doctor_test
