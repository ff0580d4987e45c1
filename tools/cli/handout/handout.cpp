#include "tools/cli/handout/handout.hpp"

#include <map>

#include "tools/cli/handout/learner_shell.hpp"
#include "tools/cli/output.hpp"
#include "tools/jobs/jobs.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/verdict.hpp"
#include "tools/workshop/lesson_commands.hpp"

namespace tracecmp::cli {
namespace {

using workshop::LessonCommand;

class HandoutMaker {
public:
    HandoutMaker(const workshop::Course& course, Players players)
        : course_{course}, players_{players}, shell_{course},
          handout_{.title = course.full_title, .files = course.files.texts} {}

    views::Handout make() && {
        for (const auto& [file_name, markdown] : course_.lessons) {
            handout_.lessons.push_back({file_name, markdown});
            shell_.go_to_top();
            for (const LessonCommand& command : workshop::commands_in(markdown)) follow(command);
        }
        for (const workshop::Exercise& exercise : course_.exercises)
            handout_.exercises.push_back({exercise.name, exercise.task, exercise.file_name()});
        return std::move(handout_);
    }

private:
    void follow(const LessonCommand& command) {
        std::vector<views::Handout::Command>& shown = handout_.lessons.back().commands;
        try {
            const std::optional<Playable> playable = shell_.read(command);
            if (!playable || players_ == Players::none) return;
            shown.push_back({command.block, command.text(), run_of(command, *playable)});
        } catch (const jobs::NoPlayer& cause) {
            tell_of(command, fmt::format("is only shown: {}", cause.what()));
        } catch (const std::runtime_error& cause) {
            tell_of(command, fmt::format("{}: {}", command.must_work ? "fails" : "is only shown",
                                         cause.what()));
            if (command.must_work)
                shown.push_back({command.block, command.text(), std::nullopt, cause.what()});
        }
    }

    /// Its index in the handout's runs.
    std::size_t run_of(const LessonCommand& command, const Playable& playable) {
        const auto key = std::pair{std::filesystem::current_path(), command.text()};
        if (const auto known = runs_.find(key); known != runs_.end()) return known->second;

        // A player shows its run's notices, and a lesson may diverge or crash on purpose.
        jobs::Notices notices;
        auto pages = value_of(jobs::play(playable.request, playable.playing), notices);
        for (const views::ReportedEffect& page : pages) {
            if (page.comparison.failed())
                tell_of(command,
                        "has a player that says " + views::verdict_sentence(page.comparison));
        }
        handout_.runs.push_back(std::move(pages));
        return runs_[key] = handout_.runs.size() - 1;
    }

    void tell_of(const LessonCommand& command, const std::string& predicate) const {
        tell_of_lesson(course_, handout_.lessons.back().file_name, command.line,
                       fmt::format("`{}` {}", command.text(), predicate));
    }

    const workshop::Course& course_;
    Players players_;
    LearnerShell shell_;
    views::Handout handout_;
    /// By the folder that a command was run in, and its text.
    std::map<std::pair<std::filesystem::path, std::string>, std::size_t> runs_;
};

} // namespace

views::Handout handout_of(const workshop::Course& course, Players players) {
    return HandoutMaker{course, players}.make();
}

void tell_of_lesson(const workshop::Course& course, const std::string& lesson, int line,
                    const std::string& message) {
    tell(fmt::format("{}:{}: {}", course.files.place_of(lesson), line, message));
}

} // namespace tracecmp::cli
