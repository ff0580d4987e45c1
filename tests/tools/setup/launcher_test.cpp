// The launcher's own logic, against a mock installer whose "cmake" builds a one-line program.

#include "tests/support/program.hpp"
#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::testing::launcher_test {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view mock_installer = R"(#!/bin/bash
echo install >>"$CALLS"
while [[ $1 != --prefix ]]; do shift; done
mkdir -p "$2/bin" && cp "$MOCK_CMAKE" "$2/bin/cmake"
packages=${CONDA_PKGS_DIRS:?}
mkdir -p "$packages/cache" "$packages/tool" && touch "$packages/tool/licence" "$packages/tool.conda"
[[ $BREAK != install ]]
)";

constexpr std::string_view mock_cmake = R"(#!/bin/bash
[[ $1 == --build ]] && step=build || step=configure
echo "$step" >>"$CALLS"
[[ $BREAK != "$step" ]] || exit 1
[[ $step == build ]] || exit 0
echo "progress of ${*: -1}."
mkdir -p "$2/bin"
printf '#!/bin/bash\nprintf "<%%s>" "$PWD" "$@"\nexit 1\n' >"$2/bin/tracecmp"
chmod +x "$2/bin/tracecmp"
)";

class Machine {
public:
    /// It has the usual small tools, no compiler, and `installer` if that is not empty.
    explicit Machine(const std::string& installer) {
        for (const char* folder : {"tools/setup", "coroutines", "lowered", "docs"})
            create_directories(checkout / folder);
        for (const char* file : {"tracecmp", "CMakeLists.txt", "environment.yml",
                                 "tools/setup/build.sh", "tools/setup/conda-env"}) {
            copy(source_dir() / file, checkout / file);
        }
        create_directory(bin_);
        for (const char* tool :
             {"bash", "cat", "chmod", "cksum", "cp", "cut", "dirname", "find", "head", "ln",
              "mkdir", "mv", "nproc", "readlink", "rm", "sed", "touch", "tr"}) {
            create_symlink(process::find_program(tool).value(), bin_ / tool);
        }
        create_symlink(checkout / "tracecmp", bin_ / "linked");
        write_script(root() / "mock-cmake", mock_cmake);
        if (!installer.empty()) write_script(bin_ / installer, mock_installer);
    }

    /// Through a symlink, from another folder. `broken` names a step that fails.
    Ran launch(const std::string& broken = {}, const std::string& compiler = {}) {
        write_file(root() / "calls", "");
        Words command{bin_ / "linked"};
        append(command, arguments);
        return run(command, {root(),
                             {{"PATH", bin_},
                              {"TRACECMP_CACHE", root() / "my cache"},
                              {"TRACECMP_TOOLCHAIN", ""},
                              {"CXX", compiler},
                              {"CALLS", root() / "calls"},
                              {"MOCK_CMAKE", root() / "mock-cmake"},
                              {"BREAK", broken}}});
    }

    /// The steps that the last launch took.
    [[nodiscard]] std::string calls() const { return read_file(root() / "calls"); }
    [[nodiscard]] const fs::path& root() const { return scratch_.path(); }

private:
    static void write_script(const fs::path& path, std::string_view text) {
        write_file(path, text);
        permissions(path, fs::perms::owner_all);
    }

    process::ScratchFolder scratch_;
    fs::path bin_ = root() / "bin";

public:
    fs::path checkout = root() / "my checkout";
    Words arguments{"a b", "*"};
};

} // namespace

TEST_CASE(
    "The first launch installs and builds, with progress on stderr, and a later one only runs") {
    for (const char* installer : {"micromamba", "mamba", "conda"}) {
        Machine machine{installer};
        const Ran first = machine.launch();
        CHECK(machine.calls() == "install\nconfigure\nbuild\n");
        CHECK(first.out == "<" + machine.root().string() + "><a b><*>");
        CHECK(first.status == 1);
        CHECK_THAT(first.err, ContainsSubstring("progress"));

        const fs::path packages = machine.root() / "my cache/pkgs";
        CHECK(exists(packages / "tool/licence"));
        for (const char* download : {"tool.conda", "cache"}) CHECK(!exists(packages / download));

        CHECK(machine.launch().err.empty());
        CHECK(machine.calls().empty());
    }
}

TEST_CASE("The launcher says that it passes over a CXX that is unsuitable") {
    CHECK_THAT(Machine{"micromamba"}.launch({}, "/bin/false").err,
               ContainsSubstring("CXX is '/bin/false', which is not GCC 14 or later"));
}

TEST_CASE("The launcher builds the server only for whoever needs it") {
    for (const Words& arguments : {Words{"serve", "--class", "x"}, Words{"doctor", "--install"}}) {
        Machine machine{"micromamba"};
        CHECK_THAT(machine.launch().err, ContainsSubstring("progress of tracecmp."));
        machine.arguments = {"serve", "--help"};
        CHECK(machine.launch().err.empty());
        machine.arguments = arguments;
        CHECK_THAT(machine.launch().err, ContainsSubstring("progress of tracecmp_server."));
        CHECK(machine.launch().err.empty());
    }
}

TEST_CASE("A changed source is rebuilt") {
    Machine machine{"micromamba"};
    machine.launch();
    write_file(machine.checkout / "lowered/new.cpp", "");
    last_write_time(machine.checkout / "lowered/new.cpp",
                    fs::file_time_type::clock::now() + std::chrono::seconds{5});
    machine.launch();
    CHECK(machine.calls() == "build\n");
}

TEST_CASE("A first run that was cut short is taken up again at the step that did not finish") {
    Machine machine{"micromamba"};
    CHECK(machine.launch("install").status == 2);
    CHECK(machine.launch("configure").status == 2);
    CHECK(machine.calls() == "install\nconfigure\n");
    CHECK(machine.launch("build").status == 2);
    CHECK(machine.calls() == "configure\nbuild\n");
    CHECK_THAT(machine.launch().out, ContainsSubstring("<a b>"));
    CHECK(machine.calls() == "build\n");
}

TEST_CASE("With no compiler and no installer, the launcher says what to install for each way") {
    const Ran ran = Machine{""}.launch();
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_THAT(ran.err, ContainsSubstring("micromamba") && ContainsSubstring("GCC 14"));
}

} // namespace tracecmp::testing::launcher_test
