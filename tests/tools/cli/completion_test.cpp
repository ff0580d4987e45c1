// The scripts are tested in the shells themselves.
#include <algorithm>
#include <ranges>

#include "tests/support/folder.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/process/child_process.hpp"

namespace tracecmp::testing::completion_test {

namespace {

/// What bash offers for the last of the `typed` words, in a folder of a few files. Sorted.
Words offered(const Words& typed) {
    const Folder folder;
    for (const char* name : {"my shake.cpp", "my.cs", "my.txt"}) folder.write(name, "");
    create_directory(folder / "mine");

    Words command{"bash", "-uc", R"(source <("$0" completion bash)
        COMP_WORDS=(tracecmp "$@") COMP_CWORD=$#
        _tracecmp
        for word in "${COMPREPLY[@]}"; do echo "$word"; done)",
                  program()};
    command.insert(command.end(), typed.begin(), typed.end());
    const Ran ran = run(command, folder.setting());
    CHECK(ran.err.empty());

    Words words;
    for (const auto line : std::views::split(ran.out, '\n')) {
        if (!line.empty()) words.emplace_back(std::string_view{line});
    }
    std::ranges::sort(words);
    return words;
}

} // namespace

TEST_CASE("Bash completes commands and effects, in either case", "[completion]") {
    CHECK(offered({"doc"}) == Words{"doctor"});
    CHECK(offered({"sh"}) == Words{"Shake", "Shield", "show"});
    CHECK(offered({"step", "sh"}) == Words{"Shake", "Shield"});
    CHECK(offered({"--frames", "3", "timew"}) == Words{"TimeWarp"});

    Words effects = catalog::effect_names();
    std::ranges::sort(effects);
    CHECK(offered({"bench", ""}) == effects);
}

TEST_CASE("Bash completes each command's own flags, and their values", "[completion]") {
    CHECK(offered({"doctor", "--i"}) == Words{"--install"});
    CHECK(offered({"Fade", "--i"}) == Words{"--ignore"});
    CHECK(offered({"Fade", "--color", "a"}) == Words{"always", "auto"});
    CHECK(offered({"Fade", "--format", "=", "j"}) == Words{"json"});
    CHECK(offered({"Fade", "--variants", "lowered,d"}) == Words{"lowered,draw"});
    CHECK(offered({"Heartbeat", "--set", "p"}) == Words{"period="});
    CHECK(offered({"Heartbeat", "--set", "period", "=", "1", "Fa"}) == Words{"Fade"});
    CHECK(offered({"Fade", "--frames", ""}).empty());
    CHECK(offered({"list", ""}).empty());
}

TEST_CASE("Bash completes only the files that make sense", "[completion]") {
    CHECK(offered({"Fade", "my"}) == Words{"my shake.cpp", "my.cs"});
    CHECK(offered({"report", "-o", "my."}) == Words{"my.cs", "my.txt"});
    CHECK(offered({"workshop", "init", "m"}) == Words{"mine"});
}

TEST_CASE("Bash completes actions, and exercises after them", "[completion]") {
    CHECK(offered({"completion", ""}) == Words{"bash", "zsh"});
    CHECK(offered({"workshop", ""}) == Words{"check", "hint", "init", "list", "new", "reset",
                                             "solution", "status", "verify", "watch"});
    CHECK(offered({"workshop", "hint", "lower_c"}) == Words{"lower_counter"});
    CHECK(offered({"workshop", "list", ""}).empty());
}

TEST_CASE("Tab completes in a real zsh", "[completion]") {
    if (!process::find_program("zsh")) SKIP("there is no zsh");
    const Folder folder;
    folder.write("_tracecmp", folder.tracecmp({"completion", "zsh"}).out);
    folder.write("mine.cpp", "");
    folder.write("mine.txt", "");
    // The line is typed into a shell on a terminal, where tracecmp only writes down its words.
    folder.write("type", R"(zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell "autoload compinit; $1; tracecmp() { echo \$@ >>typed; }; echo REA''DY"
        zpty -r shell seen '*READY*'
        zpty -w shell $'tracecmp ste\ttimew\t--col\tnev\t--format=j\tmin\t'
        zpty -w shell $'tracecmp Heartbeat --set per\t1 --variants lowered,aw\t'
        zpty -w shell exit
        while zpty -r shell seen; do :; done)");

    for (const char* loading :
         {"fpath=($PWD $fpath); compinit -u -D", "compinit -u -D; . ./_tracecmp"}) {
        folder.write("typed", "");
        run({"timeout", "120", "zsh", "-f", "type", loading}, folder.setting());
        CHECK(read_file(folder / "typed") ==
              "step TimeWarp --color never --format=json mine.cpp\n"
              "Heartbeat --set period=1 --variants lowered,awaitable\n");
    }
}

TEST_CASE("Completion for an unknown shell, or for none, is refused", "[completion]") {
    check_refused(Folder{}.tracecmp({"completion", "fish"}), "not for 'fish'");
    check_refused(Folder{}.tracecmp({"completion"}), "name one shell");
}

} // namespace tracecmp::testing::completion_test
