// The routes that run something. Each waits for its result.
#include <algorithm>

#include "tools/serve/room/job_answer.hpp"
#include "tools/serve/server/routes.hpp"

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
    Attendee* const attendee = call.caller.self;
    Activity::Run run{.number = attendee != nullptr ? attendee->next_run_number() : 0,
                      .args = arguments};
    const Ran ran = run_for_page(call, {files, arguments});
    const JobAnswer answer = read_job_answer(ran);
    std::ranges::copy_if(arguments, std::back_inserter(run.files),
                         [&](const std::string& word) { return files.contains(word); });
    run.error = answer.error;
    run.error_line = first_error_line(answer, files);
    if (attendee != nullptr) attendee->note_run(std::move(run));
    return with_how_it_ran(json_of(answer), ran);
}

Json check_exercise(const Call& call) {
    const workshop::Exercise& exercise = call.exercise();
    const RunNumber number = call.self().next_run_number();
    const std::map<std::string, WorkFile> attempt = call.self().work.attempt_at(exercise);
    const std::string& course = call.room.classroom.course().place;
    jobs::SandboxJob job{
        .arguments = {"workshop", "check", exercise.file_name(), "--course", course},
        .readable = {course}};
    for (const auto& [path, file] : attempt) job.files[path] = file.text;

    const Ran ran = run_for_page(call, job);
    const JobAnswer answer = read_job_answer(ran);
    if (answer.is_solved || ran.cap)
        call.self().checks.note(exercise, number, attempt, answer.is_solved.value_or(false),
                                answer.error);
    call.self().note_run({number,
                          exercise.name,
                          {},
                          {exercise.file_name()},
                          answer.error,
                          first_error_line(answer, job.files)});
    Json reply = with_how_it_ran(json_of(answer), ran);
    reply["judged"] = job.files;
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
