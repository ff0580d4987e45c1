// tracecmp workshop ACTION [OPERAND...]
#include <algorithm>
#include <map>
#include <ranges>

#include "tools/cli/course_flags.hpp"
#include "tools/cli/workshop/actions.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::cli::workshop_command {
namespace {

/// Whether an action's last operand may be left out, or repeated.
enum class Last : std::uint8_t { once, optional, repeated };

struct Action {
    std::string name;
    Status (*run)(const Request&);
    /// As the help calls them.
    Words operands;
    Last last = Last::once;
    /// Besides --color and --width, which every action takes.
    Words flags;
};

std::vector<Action> actions() {
    return {{"init", init, {"DIR"}, Last::once, {"--course", "--track"}},
            {"list", list},
            {"check", check, {"NAME"}, Last::optional, {"--course", "--format"}},
            {"watch", watch_folder, {"NAME"}, Last::optional},
            {"hint", hint, {"NAME"}},
            {"solution", solution, {"NAME"}, Last::once, {"--course"}},
            {"reset", reset, {"NAME"}},
            {"new", new_exercise, {"COURSE", "NAME"}, Last::once, {"--program"}},
            {"verify", verify, {"COURSE"}, Last::once, {"--track", "--format"}},
            {"status", status, {"DIR"}, Last::repeated, {"--course", "--track", "--format"}}};
}

Action action_named(const std::string& word) {
    const std::vector<Action> all = actions();
    const auto action = std::ranges::find(all, word, &Action::name);
    if (action != all.end()) return *action;
    throw Trouble{"`tracecmp workshop` cannot '{}': {}", word,
                  suggestion(word, mapped(all, &Action::name))};
}

void check_operands(const Action& action, const Words& given) {
    const std::size_t most = action.operands.size();
    if (given.size() > most && action.last != Last::repeated) {
        constexpr auto counts = std::to_array({"no operand", "one operand", "two operands"});
        throw Trouble{"`tracecmp workshop {}` takes {}, but was given '{}'{}", action.name,
                      counts.at(most), given[most], most > 0 ? " too" : ""};
    }
    if (given.size() < most && action.last != Last::optional) {
        throw Trouble{"`tracecmp workshop {}` needs {} after it", action.name,
                      listed(mapped(action.operands, with_article))};
    }
}

void check_flags(const Action& action, const CommandLine& line) {
    for (const std::string& flag : line.flags | std::views::keys) {
        Words takers;
        for (const Action& other : actions()) {
            if (std::ranges::contains(other.flags, flag)) takers.push_back(other.name);
        }
        if (!takers.empty() && !std::ranges::contains(takers, action.name))
            throw Trouble{"{} applies to `workshop {}`, and not to {}", flag, listed(takers),
                          action.name};
    }
}

Status run(Request& request, const CommandLine& line) {
    if (line.operands.empty()) {
        throw Trouble{"begin with `tracecmp workshop init DIR`; `tracecmp workshop --help` shows "
                      "the rest"};
    }
    const Action action = action_named(line.operands.front());
    request.operands.assign(line.operands.begin() + 1, line.operands.end());
    std::erase(request.operands, "");
    check_operands(action, request.operands);
    check_flags(action, line);
    return action.run(request);
}

Command describe(Request& request) {
    std::map<std::string, std::vector<Takes>> offers;
    for (const Action& action : actions()) {
        std::vector<Takes>& offer = offers[action.name];
        if (!action.operands.empty())
            offer = {action.operands.front() == "NAME" ? Takes::exercises : Takes::folders};
    }
    return {.name = "workshop",
            .summary = "Solve a course's exercises. An instructor can also write a course, verify "
                       "it, and see how far each folder of a class is.",
            .operands = "(init DIR | list | check [NAME] | watch [NAME]\n"
                        "                          | hint NAME | solution NAME | reset NAME\n"
                        "                          | new COURSE NAME[.cs] | verify COURSE\n"
                        "                          | status DIR...)",
            .actions = offers,
            .flags = course_flags(request.course) +
                     Flags{{"--program", "",
                            "Make the new exercise a program with a main, and not an effect or a "
                            "Unity script.",
                            sets(request.is_program, true)}} +
                     output_flags(request),
            .examples = {"tracecmp workshop init my-workshop", "tracecmp workshop list",
                         "tracecmp workshop check lower_counter", "tracecmp workshop watch",
                         "tracecmp workshop hint 1", "tracecmp workshop solution lower_fade.cpp",
                         "tracecmp workshop reset lower_fade",
                         "tracecmp workshop new my-course walk.cs",
                         "tracecmp workshop verify my-course",
                         "tracecmp workshop init ada --course my-course",
                         "tracecmp workshop status ada --format json"}};
}

const Registration registration{70, with_request<Request, describe, run>};

} // namespace
} // namespace tracecmp::cli::workshop_command
