// tracecmp report [EFFECT | FILE]... -o FILE.html
// tracecmp report --course COURSE -o FILE.html
#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "tools/cli/course_flags.hpp"
#include "tools/cli/handout/handout.hpp"
#include "tools/cli/picture_files.hpp"
#include "tools/cli/results.hpp"
#include "tools/cli/run_flags.hpp"
#include "tools/support/files.hpp"
#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::cli::report_command {
namespace {

struct Request : jobs::RunRequest {
    std::optional<std::string> page;
    workshop::CourseChoice course;
    Players players = Players::all;
    std::optional<std::filesystem::path> pictures;
};

bool is_page(const std::filesystem::path& path) {
    const std::string extension = path.extension();
    return same_name(extension, ".html") || same_name(extension, ".htm");
}

/// Only a page is ever replaced, so a slip such as `-o Fade.cs` costs no one a source file.
std::filesystem::path output_path(const std::optional<std::string>& typed) {
    if (!typed) throw Trouble{"name the file to write, as in: tracecmp report -o report.html"};
    std::filesystem::path path = *typed;
    if (!is_page(path))
        throw Trouble{"a report's name must end in .html, and '{}' does not", *typed};
    std::error_code ignored;
    if (const std::filesystem::path target = canonical(path, ignored);
        target.has_extension() && !is_page(target))
        throw Trouble{"{} is a link to {}, which is no page", *typed, target.string()};
    if (path.has_parent_path() && !is_directory(path.parent_path(), ignored))
        throw Trouble{"cannot write {}: there is no folder {}", *typed,
                      path.parent_path().string()};
    return path;
}

/// Whether the operands may have been meant as separate demos: they differ, or only one has run.
bool may_want_each(const Request& request, const trace::Comparison& comparison) {
    if (request.runs_each_alone || request.files().empty() || request.operands.size() < 2)
        return false;
    const bool ran_one_of_scripts = comparison.traces.size() == 1 && !comparison.is_of_programs();
    return !comparison.equivalent() || comparison.has_compared_nothing() || ran_one_of_scripts;
}

Status tell_verdict(const Request& request, const trace::Comparison& comparison) {
    tell_caveats(comparison);
    const Status status = status_of(comparison);
    if (status != Status::ok)
        tell(fmt::format("{}: {}", comparison.effect, views::verdict_sentence(comparison)));
    if (may_want_each(request, comparison))
        tell("to give each file a page of its own, with no comparison, add --each");
    return status;
}

/// What is ready to be written.
struct Document {
    /// Empty if only pictures are wanted.
    std::string html;
    /// "2 effects". Empty if nothing could be run.
    std::string contents;
    views::Slides slides;
    Status status = Status::ok;
};

Document report_of_operands(Request& request, const CommandLine& line) {
    for (const char* flag : {"--track", "--no-players"}) {
        if (line.flags.contains(flag)) throw Trouble{"{} applies to a handout: add --course", flag};
    }
    read_operands(line, request);
    auto [pages, failures] = unwrap(jobs::report_pages(request));
    Status worst = failures.empty() ? Status::ok : Status::trouble;
    for (const views::ReportedEffect& page : pages)
        worst = std::max(worst, tell_verdict(request, page.comparison));
    std::ranges::for_each(failures, tell);
    if (pages.empty()) return {.status = worst};
    views::Slides slides = views::pictures::pictures_of(pages);
    return {request.page ? views::html_report(pages, slides) : "",
            counted(std::ssize(pages), request.runs_each_alone ? "page" : "effect"),
            std::move(slides), worst};
}

Document handout_of_course(const Request& request, const CommandLine& line) {
    const CommandLine others =
        line.without({"--course", "--track", "--no-players", "--output", "--pictures"});
    if (!others.operands.empty() || !others.flags.empty()) {
        throw Trouble{"--course takes no {}, since its lessons say what is run",
                      others.operands.empty() ? others.flags.begin()->first : "effect and no file"};
    }
    const workshop::Course course = workshop::open_course(request.course);
    views::Handout handout = handout_of(course, request.players);
    auto [html, broken] = views::html_handout(handout);
    for (const auto& [lesson, at, cause] : broken) tell_of_lesson(course, lesson, at, cause);

    Document document{std::move(html), handout.contents_in_words()};
    if (handout.has_failure()) document.status = Status::trouble;
    if (!request.pictures) return document;
    // They are drawn anew, because the files of all the players need names that differ.
    std::vector<views::ReportedEffect> pages;
    for (auto& run : handout.runs) std::ranges::move(run, std::back_inserter(pages));
    document.slides = views::pictures::pictures_of(pages);
    return document;
}

Status run(Request& request, const CommandLine& line) {
    const bool wants_page = request.page || !request.pictures;
    const std::filesystem::path path = wants_page ? output_path(request.page) : "";
    const Document document =
        request.course.place ? handout_of_course(request, line) : report_of_operands(request, line);
    if (document.contents.empty()) return document.status;

    if (wants_page) {
        write_file(path, document.html);
        tell(fmt::format("wrote {} to {}", document.contents, path.string()));
    }
    if (request.pictures) write_pictures(*request.pictures, document.slides);
    return document.status;
}

Command describe(Request& request) {
    return {.name = "report",
            .summary = "Write one HTML file that plays the runs in a browser, with no toolchain "
                       "and no network. With no effect named, it holds them all. With --course, it "
                       "is that course's handout.",
            .operands = "[EFFECT | FILE]...",
            .offers = {Takes::effects, Takes::files},
            .flags = Flags{{"-o,--output", "FILE.html",
                            "The file to write. Required, except with --pictures.",
                            stores(request.page)},
                           {"--each", "", "Give each file a page of its own, with no comparison.",
                            sets(request.runs_each_alone, true)}} +
                     course_flags(request.course) +
                     Flags{{"--no-players", "",
                            "With --course, check the lessons' commands but run none of them.",
                            sets(request.players, Players::none)}} +
                     picture_flags(request.pictures) + run_flags(request),
            .groups_flags = true,
            .examples = {"tracecmp report -o effects.html",
                         "tracecmp report TimeWarp Combo --csharp -o talk.html",
                         "tracecmp report Shield --stop-at 2 -o shield.html",
                         "tracecmp report demo.cpp Demo.cs --each -o demos.html",
                         "tracecmp report --course builtin --track cpp -o handout.html"},
            .player = {&request, jobs::Playing::pages}};
}

const Registration registration{50, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::report_command
