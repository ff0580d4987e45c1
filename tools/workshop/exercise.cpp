#include "tools/workshop/exercise.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <ranges>

#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/workshop/trial_keys.hpp"

namespace tracecmp::workshop {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_trials = 20;
constexpr int highest_number = 10'000;

/// An empty line parts two hints, so a long one may be wrapped.
std::vector<std::string> hints_in(std::string_view text) {
    std::vector<std::string> hints{""};
    for (const std::string_view line : split_list(text, '\n')) {
        if (line.empty())
            hints.emplace_back();
        else
            hints.back() += fmt::format("{}{}", hints.back().empty() ? "" : " ", line);
    }
    std::erase(hints, "");
    return hints;
}

WrittenAs written_as_in(const YamlEntry& entry, bool is_csharp) {
    using enum WrittenAs;
    if (is_csharp)
        return std::array{state_machine, iterator, async}.at(
            entry.choice({"state-machine", "iterator", "async"}));
    return std::array{state_machine, coroutine, generator, awaitable, own_type}.at(
        entry.choice({"state-machine", "coroutine", "generator", "awaitable", "own-type"}));
}

/// Finds an exercise's other files. Each is where its key says, or else named after the exercise.
class FileFinder {
public:
    FileFinder(const CourseFiles& files, const YamlEntry& yaml, std::string name)
        : files_{&files}, entries_{yaml.entries()}, yaml_{yaml}, name_{std::move(name)} {}

    /// Empty if the key is not given, and there is no file with the usual name either.
    [[nodiscard]] std::optional<std::string>
    find(const std::string& key, const fs::path& part,
         const std::vector<std::string>& extensions) const {
        const auto entry = std::ranges::find(entries_, key, &YamlEntry::key);
        if (entry != entries_.end()) return named_by(*entry, part, extensions);
        for (const std::string& extension : extensions) {
            if (std::string path = part / (name_ + extension); files_->texts.contains(path))
                return path;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string require(const std::string& key, const fs::path& part,
                                      const std::vector<std::string>& extensions) const {
        if (const auto path = find(key, part, extensions)) return *path;
        const std::string usual = part / (name_ + extensions.front());
        yaml_.refuse(fmt::format("names no {}, and {}", key, missing(usual, part, extensions)));
    }

private:
    [[nodiscard]] std::string named_by(const YamlEntry& entry, const fs::path& part,
                                       const std::vector<std::string>& extensions) const {
        const fs::path path = fs::path{entry.text()}.lexically_normal();
        if (path.parent_path() != part ||
            !std::ranges::contains(extensions, path.extension().string())) {
            entry.refuse(fmt::format("must name a {} file in {}/, as in {}",
                                     listed(extensions, "or"), part.string(),
                                     (part / name_).string() + extensions.front()));
        }
        if (!files_->texts.contains(path))
            entry.refuse("names a file, but " + missing(path, part, extensions));
        return path;
    }

    [[nodiscard]] std::string missing(const std::string& path, const fs::path& part,
                                      const std::vector<std::string>& extensions) const {
        // Without their folder and extension, which would make any two names look alike.
        std::vector<std::string> stems;
        for (const fs::path other : files_->paths_in(part)) {
            if (std::ranges::contains(extensions, other.extension().string()))
                stems.push_back(other.stem());
        }
        return fmt::format("{} is missing: {}", files_->place_of(path),
                           suggestion(fs::path{path}.stem().string(), stems, "write that file"));
    }

    const CourseFiles* files_;
    std::vector<YamlEntry> entries_;
    YamlEntry yaml_;
    std::string name_;
};

void add_files(Exercise& exercise, const CourseFiles& files, const YamlEntry& yaml) {
    const FileFinder finder{files, yaml, exercise.name};
    exercise.starter_path = finder.require("starter", "exercises", {".cpp", ".cs"});
    exercise.starter = files.texts.at(exercise.starter_path);
    const std::string extension = fs::path{exercise.starter_path}.extension();
    if (extension == ".cs") exercise.language = source::Language::csharp;
    const std::string solution = finder.require("solution", "solutions", {extension});
    exercise.solution = files.texts.at(solution);
    append(exercise.paths, std::array{exercise.starter_path, solution});
    if (const auto hints = finder.find("hints", "hints", {".txt"})) {
        exercise.hints = hints_in(files.texts.at(*hints));
        exercise.paths.push_back(*hints);
    }
}

void add_kept_code(Exercise& exercise, const YamlEntry& entry) {
    for (const YamlEntry& piece : entry.items()) {
        if (!exercise.finds_code(piece.text(), exercise.starter))
            piece.refuse("has code that is not in the starter: copy it from " +
                         exercise.starter_path);
        exercise.kept_code.push_back(piece.text());
    }
}

/// Each begins as `common`, and has its own keys on top.
void add_trials(Exercise& exercise, const YamlEntry& entry, const Trial& common) {
    const std::vector<YamlEntry> runs = entry.items();
    if (runs.size() > most_trials) entry.refuse(fmt::format("has more than {} items", most_trials));
    for (const YamlEntry& run : runs)
        run.read_keys(trial_keys(exercise.trials.emplace_back(common), exercise));
}

} // namespace

bool Exercise::finds_code(std::string_view piece, std::string_view text) const {
    const auto words = [&](std::string_view code) {
        std::vector<std::string_view> compiled;
        int open_conditions = 0;
        for (const source::Token& token : source::code_tokens(code, language)) {
            const bool is_directive = token.kind == source::Token::Kind::directive;
            const std::string_view directive = is_directive ? trimmed(token.text, "# \t") : "";
            if (directive.starts_with("if")) ++open_conditions;
            if (open_conditions == 0) compiled.push_back(token.text);
            if (directive == "endif") --open_conditions;
        }
        return compiled;
    };
    return std::ranges::contains_subrange(words(text), words(piece));
}

void check_exercise_name(const std::string& name) {
    constexpr std::size_t longest_name = 64;
    const auto is_plain = [](unsigned char it) {
        return std::isalnum(it) != 0 || it == '_' || it == '-';
    };
    // An exercise can be named by its number too, so a name may not be one.
    if (name.size() <= longest_name && std::ranges::all_of(name, is_plain) &&
        name.find_first_not_of("0123456789") != std::string::npos && !name.starts_with('-'))
        return;
    throw Trouble{"an exercise cannot be named '{}': use up to {} of the letters a to z, digits "
                  "and underscores, as in count_down",
                  name, longest_name};
}

Exercise read_exercise(const CourseFiles& files, const std::string& path) {
    Exercise exercise{.name = fs::path{path}.stem(), .paths = {path}};
    check_exercise_name(exercise.name);
    const YamlEntry yaml = YamlEntry::of_file(files.source(path));

    std::vector<YamlEntry::Key> keys{
        {"task", [&](const YamlEntry& it) { exercise.task = it.text(); },
         "task: Count down from three"},
        {"starter"},
        {"solution"},
        {"hints"},
        {"number",
         [&](const YamlEntry& it) {
             exercise.number = static_cast<int>(it.integer(1, highest_number));
         }},
        {"written-as",
         [&](const YamlEntry& it) {
             exercise.written_as = written_as_in(it, exercise.is_csharp());
         }},
        {"keep", [&](const YamlEntry& it) { add_kept_code(exercise, it); }}};
    Trial common;
    append(keys, trial_keys(common, exercise));
    keys.push_back({"runs", [&](const YamlEntry& it) { add_trials(exercise, it, common); }});
    // A misspelt key is named before the missing file that it may cause. Most keys need the files.
    yaml.check_keys(keys);
    add_files(exercise, files, yaml);
    yaml.read_keys(keys);

    if (exercise.trials.empty()) exercise.trials.push_back(common);
    return exercise;
}

} // namespace tracecmp::workshop
