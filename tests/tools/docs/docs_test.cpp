// The manual cannot rot: every command in a ```console block is run, and must print what the page
// says. A page's commands run in order, in a scratch folder that holds a copy of docs/. The
// lessons' examples/ are there too, as they are in a learner's workshop folder.
//
// A line "..." stands for any lines. Runs of spaces or dashes count as one, and the versions of
// tools as alike. Sizes must be exact, unless they come from another compiler than the pages' own.
#include <algorithm>
#include <cctype>
#include <ranges>
#include <regex>
#include <span>

#include "tests/support/program.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/files.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::testing::docs_test {

namespace fs = std::filesystem;

namespace {

using Lines = std::vector<std::string>;

Lines lines_of(std::string_view text) {
    Lines lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(std::string_view{line});
    return lines;
}

Lines normalised(Lines lines) {
    static const std::vector<std::pair<std::regex, std::string>> rules{
        {std::regex{
             R"((GCC|Clang|Roslyn|\.NET) [0-9]+(\.[0-9]+)*( -O\w*)?( -fsanitize=[a-z,]*[a-z])?)"},
         "$1"},
        {std::regex{"-{3,}"}, "---"},
        {std::regex{" +"}, " "},
        {std::regex{"^ | $"}, ""},
    };
    for (std::string& line : lines) {
        for (const auto& [pattern, replacement] : rules)
            line = std::regex_replace(line, pattern, replacement);
    }
    std::erase(lines, "");
    return lines;
}

bool matches(std::span<const std::string> page, std::span<const std::string> output) {
    while (!page.empty() && page.front() != "...") {
        if (output.empty() || page.front() != output.front()) return false;
        page = page.subspan(1);
        output = output.subspan(1);
    }
    if (page.empty()) return output.empty();
    for (std::size_t skipped = 0; skipped <= output.size(); ++skipped) {
        if (matches(page.subspan(1), output.subspan(skipped))) return true;
    }
    return false;
}

/// The pages show GCC 15 and Clang 22. Another version may lay out a coroutine frame in another
/// way. The sanitizers change no size, and neither does the C++ compiler change one of C#.
bool names_another_compiler(const std::string& output) {
    static const std::regex another{R"(GCC (?!15\.)[0-9]+\.|Clang (?!22\.)[0-9]+\.)"};
    return std::regex_search(output, another);
}

Lines without_sizes(Lines lines) {
    static const std::regex size{R"([-+]?[0-9][0-9,]* B\b)"};
    for (std::string& line : lines) line = std::regex_replace(line, size, "N B");
    return lines;
}

bool shows(const Lines& page, const std::string& output) {
    const Lines expected = normalised(page);
    const Lines actual = normalised(lines_of(output));
    if (names_another_compiler(output))
        return matches(without_sizes(expected), without_sizes(actual));
    return matches(expected, actual);
}

struct Example {
    std::string command;
    Lines output;
};

std::vector<Example> examples_in(const fs::path& page) {
    std::vector<Example> examples;
    bool inside = false;
    for (const std::string& line : lines_of(read_file(page))) {
        if (line.starts_with("```")) {
            inside = line == "```console";
        } else if (inside && line.starts_with("$ ")) {
            examples.push_back({line.substr(2), {}});
        } else if (inside) {
            REQUIRE_FALSE(examples.empty());
            examples.back().output.push_back(line);
        }
    }
    return examples;
}

void check_page(const fs::path& page) {
    const std::vector<Example> examples = examples_in(page);
    if (examples.empty()) return;
    const process::ScratchFolder scratch;
    copy(source_dir() / "docs", scratch.path() / "docs", fs::copy_options::recursive);
    copy(source_dir() / "docs/workshop/examples", scratch.path() / "examples",
         fs::copy_options::recursive);
    create_symlink(program(), scratch.path() / "tracecmp");

    Setting setting{.folder = scratch.path(), .environment = {{"PROGRAM", program()}}};
    // A page may build a CMake project, and gets the tools of this build for that.
    setting.environment["PATH"] = cmake().parent_path().string() + ':' + environment("PATH");
    setting.environment["CXX"] = toolchain::require_kit().compiler;
    if (exists(cmake().parent_path() / "ninja")) setting.environment["CMAKE_GENERATOR"] = "Ninja";
    for (const auto& [command, expected] : examples) {
        if (command.starts_with("cd ")) {
            setting.folder /= command.substr(3);
            continue;
        }
        if (command.contains("--csharp") || command.contains(".cs")) needs_csharp();
        if (command.contains("clang")) needs_clang();
        // The pages show the frames of the pinned compiler, and GCC 14's have other members.
        if (__GNUC__ < 15 && (command.contains("--layout") || command.contains("--gcc"))) continue;
        const Ran ran = run(
            {"bash", "-c", R"(exec 2>&1; tracecmp() { "$PROGRAM" "$@"; }; )" + command}, setting);
        INFO(page.lexically_relative(source_dir()).string() << ": $ " << command << "\nprinted:\n"
                                                            << ran.out);
        CHECK(shows(expected, ran.out));
    }
}

std::vector<fs::path> pages() {
    std::vector<fs::path> all{source_dir() / "README.md"};
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator{source_dir() / "docs"}) {
        if (entry.path().extension() == ".md") all.push_back(entry.path());
    }
    std::ranges::sort(all);
    return all;
}

bool is_in_workshop(const fs::path& page) {
    return page.lexically_relative(source_dir()).string().starts_with("docs/workshop/");
}

/// The package holds the manual, but not the source.
bool is_installed(const fs::path& file) {
    const fs::path top = *fs::relative(file, source_dir()).begin();
    return top == "docs" || top == "README.md" || top == "LICENSE";
}

/// Those of its lines that are outside code blocks.
Lines prose_of(const fs::path& page) {
    Lines prose;
    bool in_code = false;
    for (const std::string& line : lines_of(read_file(page))) {
        if (line.starts_with("```")) in_code = !in_code;
        if (!in_code) prose.push_back(line);
    }
    return prose;
}

/// As GitHub names them: the heading "## 2. Edit it" has the anchor "#2-edit-it".
Lines anchors_in(const fs::path& page) {
    Lines anchors;
    for (const std::string& line : prose_of(page)) {
        if (!line.starts_with('#')) continue;
        std::string& anchor = anchors.emplace_back("#");
        for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
            if (letter == ' ' || letter == '-') anchor += '-';
            if (std::isalnum(letter) != 0 || letter == '_')
                anchor += static_cast<char>(std::tolower(letter));
        }
    }
    return anchors;
}

} // namespace

TEST_CASE("A page's output must match line for line, except where it says ...") {
    const Lines output{"a", "b", "c"};
    CHECK(matches(Lines{"a", "...", "c"}, output));
    CHECK(matches(Lines{"...", "b", "..."}, output));
    CHECK_FALSE(matches(Lines{"a", "c"}, output));
    CHECK_FALSE(matches(Lines{"a", "b"}, output));
    CHECK_FALSE(matches(Lines{"...", "c", "...", "a"}, output));
}

TEST_CASE("A wrong size on a page fails, unless another compiler gave it") {
    const Lines page{"2 (64 B)", "..."};
    CHECK(shows(page, "2  (64 B)\nBuilt with GCC 15.3.0 -O2"));
    CHECK_FALSE(shows(page, "2 (72 B)\nBuilt with GCC 15.3.0 -O2 -fsanitize=address,undefined"));
    CHECK_FALSE(shows(page, "2 (72 B)\nBuilt with Clang 22.1.0 -O2"));
    CHECK_FALSE(shows(page, "2 (72 B)\nBuilt with Roslyn 3.9 -optimize+ (C# 9), Mono 6.12"));
    CHECK(shows(page, "2 (1,072 B)\nBuilt with GCC 14.2.0 -O2"));
    CHECK(shows(page, "2 (72 B)\nBuilt with Clang 19.1.7 -O2"));
    CHECK_FALSE(shows(page, "3 (64 B)\nBuilt with GCC 14.2.0 -O2"));
}

TEST_CASE("The commands in the README and the manual print what is shown", "[docs]") {
    REQUIRE_FALSE(examples_in(source_dir() / "README.md").empty());
    for (const fs::path& page : pages() | std::views::filter(std::not_fn(is_in_workshop)))
        check_page(page);
}

TEST_CASE("The commands in the workshop print what is shown", "[docs][elsewhere]") {
    for (const fs::path& page : pages() | std::views::filter(is_in_workshop)) check_page(page);
}

TEST_CASE("Every link leads to a file that is installed, and to a heading in it", "[docs]") {
    const std::regex link{R"(\]\(([^)#: ]*)(#[^)]*)?\))"};
    for (const fs::path& page : pages()) {
        for (const std::string& line : prose_of(page)) {
            for (std::sregex_iterator found{line.begin(), line.end(), link};
                 found != std::sregex_iterator{}; ++found) {
                INFO(page.string() << " links to " << found->str(1) << found->str(2));
                const fs::path target =
                    found->length(1) == 0 ? page : page.parent_path() / found->str(1);
                REQUIRE(exists(target));
                CHECK(is_installed(target));
                if (found->length(2) > 0)
                    CHECK(std::ranges::contains(anchors_in(target), found->str(2)));
            }
        }
    }
}

TEST_CASE("The command reference names every command and flag in the help", "[docs]") {
    const std::string reference = read_file(source_dir() / "docs/reference/commands.md");
    const std::regex command_line{R"(^  ([a-z]+)  +[A-Z].*)"};
    const std::regex flag_line{R"(^  (-.,)?(--[a-z-]+).*)"};
    Lines commands{""};
    for (std::size_t i = 0; i < commands.size(); ++i) {
        for (const std::string& line :
             lines_of(tracecmp(i == 0 ? Words{"--help"} : Words{commands[i], "--help"}).out)) {
            std::smatch match;
            if (i == 0 && std::regex_match(line, match, command_line)) {
                commands.push_back(match.str(1));
                CHECK_THAT(reference, ContainsSubstring("tracecmp " + match.str(1)));
            } else if (std::regex_match(line, match, flag_line)) {
                INFO(match.str(2));
                CHECK(reference.contains(match.str(2)));
            }
        }
    }
    CHECK(commands.size() > 5);
}

} // namespace tracecmp::testing::docs_test
