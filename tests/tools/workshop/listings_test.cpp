// The code that the course shows is cut from files that are compiled and run, so it cannot rot.
#include <algorithm>
#include <ranges>

#include "tests/tools/workshop/learner.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::testing::listings_test {
namespace {

namespace fs = std::filesystem;

Words lines_of(std::string_view text) {
    Words lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(std::string_view{line});
    return lines;
}

/// Without indentation or empty lines.
std::string flattened(std::string_view text) {
    std::string flat = "\n";
    for (const std::string& line : lines_of(text)) {
        if (const std::size_t start = line.find_first_not_of(' '); start != std::string::npos)
            flat += line.substr(start) + '\n';
    }
    return flat;
}

bool is_cut_from_a_source(const std::string& listing) {
    return std::ranges::any_of(embedded_files(), [cut = flattened(listing)](const auto& file) {
        return !file.path.starts_with("docs/workshop/exercises/") && !file.path.ends_with(".md") &&
               flattened(file.text).contains(cut);
    });
}

Words listings_in(const std::string& page) {
    Words listings;
    bool inside = false;
    for (const std::string& line : lines_of(page)) {
        if (line.starts_with("```")) {
            inside = line == "```cpp" || line == "```csharp";
            if (inside) listings.emplace_back();
        } else if (inside) {
            listings.back() += line + '\n';
        }
    }
    return listings;
}

TEST_CASE("every listing in a lesson is cut from a source file", "[workshop][docs]") {
    REQUIRE_FALSE(is_cut_from_a_source("co_yield next_frame();\nco_yield nothing();\n"));
    int checked = 0;
    for (const auto& entry : fs::directory_iterator{source_dir() / "docs/workshop"}) {
        const fs::path& page = entry.path();
        if (page.extension() != ".md") continue;
        for (const std::string& listing : listings_in(read_file(page))) {
            INFO(page.filename().string() << ":\n" << listing);
            CHECK(is_cut_from_a_source(listing));
            ++checked;
        }
    }
    CHECK(checked > 0);
}

TEST_CASE("an exercise on a state machine quotes its effect's C#", "[workshop][docs]") {
    for (const workshop::Exercise& exercise : shipped_course().exercises) {
        const std::optional<std::string>& effect = exercise.trials.front().effect;
        if (exercise.written_as != workshop::WrittenAs::state_machine || !effect) continue;
        std::string quoted;
        for (const std::string& line : lines_of(exercise.starter)) {
            if (line.starts_with("//     ")) quoted += line.substr(2) + '\n';
        }
        const std::string original = "lowered/csharp/effects/" + *effect + ".cs";
        CHECK_THAT(quoted, ContainsSubstring("yield return"));
        CHECK_THAT(flattened(embedded_file(original)), ContainsSubstring(flattened(quoted)));
    }
}

} // namespace
} // namespace tracecmp::testing::listings_test
