#include "tools/process/child_run.hpp"

#include <cstring>
#include <ranges>

#include "tools/support/missing_flags.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/trace/json_keys.hpp"

namespace tracecmp::process {
namespace {

using trace::Json;
using trace::Outcome;

constexpr std::size_t most_printed_lines = 20;
constexpr std::size_t longest_printed_line = 500;

} // namespace

void add_printed(std::string_view printed, std::vector<trace::Notice>& notices) {
    const std::vector<std::string_view> lines = lines_in(printed);
    std::size_t shown = 0;
    for (const auto& repeats : lines | std::views::chunk_by(std::equal_to{})) {
        if (shown++ == most_printed_lines) {
            notices.emplace_back("printed more, which is left out");
            break;
        }
        const std::string_view line = repeats.front();
        notices.emplace_back(
            fmt::format("printed: {}{}{}", line.substr(0, longest_printed_line),
                        line.size() > longest_printed_line ? "..." : "",
                        repeats.size() > 1 ? fmt::format(" ({} times)", repeats.size()) : ""));
    }
}

std::string cause_of(Exit exit) {
    const Limits limits = effect_limits();
    const std::size_t mebibytes = limits.resident_bytes >> 20U;
    switch (exit.kind) {
    case Exit::Kind::timed_out:
        return fmt::format("one frame took more than {:g} s; is there a loop that never yields?",
                           limits.silence.count());
    case Exit::Kind::out_of_memory:
        return mebibytes % 1024 == 0
                   ? fmt::format("it used more than {} GiB of memory", mebibytes / 1024)
                   : fmt::format("it used more than {} MiB of memory", mebibytes);
    case Exit::Kind::signalled: return strsignal(exit.code);
    case Exit::Kind::exited: break;
    }
    return fmt::format("it exited with status {}", exit.code);
}

std::optional<trace::Frame> ChildRun::next_frame() {
    const Limits while_starting{time_to_start, limits_.resident_bytes};
    while (const auto line = child_.read_line(greeted_ ? limits_ : while_starting)) {
        const Json json = trace::parse_json(*line);
        if (!json.is_object())
            throw Trouble{"the child process wrote a line that is not a JSON object"};
        if (json.contains("remedies"))
            throw MissingFlags{json.value("error", ""), json["remedies"]};
        if (json.contains("error"))
            throw Trouble{"{}{}{}", file_, file_.empty() ? "" : ": ", json.value("error", "")};
        if (json.contains("frame")) {
            trace::Frame frame = trace::frame_from_json(json, scene_);
            scene_ = frame.scene;
            return frame;
        }
        if (json.contains("notice")) take_notice(json);
        if (json.contains("not_recorded"))
            ending_.left_out.push_back(trace::loaded<trace::LeftOut>(json["not_recorded"]));
        if (json.contains("fault")) fault_reply = json;
        if (json.contains("built_with")) {
            ending_.built_with = json.value("built_with", "");
            greeted_ = true;
        }
        if (json.contains("outcome")) {
            trace::update_ending(ending_, json);
            last_reply = json;
            break;
        }
    }
    return std::nullopt;
}

void ChildRun::take_notice(const Json& reply) {
    ending_.notices.emplace_back(reply.value("notice", ""));
}

trace::Ending ChildRun::finish() {
    std::string printed = child_.output();
    if (last_reply.is_null()) {
        Fault fault = explain({cause_of(child_.exit()), printed});
        ending_.outcome =
            child_.exit().kind == Exit::Kind::timed_out ? Outcome::timed_out : Outcome::crashed;
        ending_.cause = std::move(fault.cause);
        printed = std::move(fault.printed);
    }
    add_printed(printed, ending_.notices);
    return ending_;
}

} // namespace tracecmp::process
