// The routes that run something. Each waits for its result.
#include "tools/serve/room/page_answer.hpp"
#include "tools/serve/server/routes.hpp"
#include "tools/support/shell_words.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::serve {
namespace {

FairQueue::Lane lane_of(const Call& call) {
    return call.caller.role == Role::guest ? FairQueue::shared_lane : call.self().id;
}

Json with_how_it_ran(Json reply, const Ran& ran) {
    constexpr auto cap_words = std::to_array({"time", "memory", "processes", "disk", "output"});
    reply["cap"] = ran.cap ? Json(cap_words.at(std::to_underlying(*ran.cap))) : Json{};
    reply["cached"] = ran.was_cached;
    return reply;
}

Ran run_for_page(const Call& call, jobs::SandboxJob job) {
    job.arguments.insert(job.arguments.begin(), "--for-page");
    return call.room.runner.run(lane_of(call), job);
}

Json run_command(const Call& call) {
    const auto [files, arguments] = admit(call.body);
    const Ran ran = call.room.runner.run(lane_of(call), {files, arguments});
    return with_how_it_ran({{"status", ran.status}, {"stdout", ran.out}, {"stderr", ran.err}}, ran);
}

Json play_command(const Call& call) {
    const auto [files, arguments] = admit(call.body);
    const Ran ran = run_for_page(call, {files, arguments});
    const PageAnswer answer = read_page_answer(ran);
    if (call.caller.role != Role::guest) {
        call.self().note_run({"tracecmp " + joined(mapped(arguments, for_a_shell), " "),
                              answer.error, answer.error_line});
    }
    return with_how_it_ran(json_of(answer), ran);
}

Json check_exercise(const Call& call) {
    const workshop::Exercise& exercise = call.exercise();
    const std::string name = exercise.file_name();
    const std::optional<WorkFile> file = call.self().work.file(name);
    if (!file) throw Refusal{Why::not_found, "{} is missing: a reset brings it back", name};

    const std::string& course = call.room.classroom.course().place;
    const Ran ran =
        run_for_page(call, {.files = {{name, file->text}},
                            .arguments = {"workshop", "check", name, "--course", course},
                            .readable = {course}});
    const PageAnswer answer = read_page_answer(ran);
    if (answer.is_solved || ran.cap) {
        call.self().checks.note(exercise, file->revision, answer.is_solved.value_or(false),
                                answer.error);
    }
    call.self().note_run({exercise.name, answer.error, answer.error_line});
    Json reply = with_how_it_ran(json_of(answer), ran);
    reply["progress"] = progress_json(call.self(), exercise);
    return reply;
}

Json get_place(const Call& call) {
    const FairQueue& queue = call.room.runner.queue();
    return {{"place", or_null(queue.place_of(lane_of(call)))}, {"waiting", queue.load().waiting}};
}

} // namespace

Routes job_routes() {
    return {{"POST", "/api/run", Role::guest, run_command},
            {"POST", "/api/play", Role::guest, play_command},
            {"POST", "/api/exercises/*/check", Role::attendee, check_exercise},
            {"GET", "/api/place", Role::guest, get_place}};
}

} // namespace tracecmp::serve
