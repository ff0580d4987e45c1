// The class at a glance, and what only the instructor may do.
#include <chrono>

#include "tools/serve/server/routes.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::serve {
namespace {

Json table_row(const Attendee* attendee) {
    Json progress = Json::object();
    for (const workshop::Exercise& exercise : attendee->work.folder().course().exercises) {
        Json& cell = progress[exercise.name] = progress_json(*attendee, exercise);
        cell["hints"] = cell["hints"].size();
    }
    Json row{{"id", attendee->id},
             {"name", attendee->name},
             {"seen", nullptr},
             {"last", nullptr},
             {"progress", std::move(progress)}};
    const auto [last_seen, last_run] = attendee->activity();
    if (last_seen)
        row["seen"] = (std::chrono::steady_clock::now() - *last_seen) / std::chrono::seconds{1};
    if (last_run) {
        row["last"] = {{"exercise", last_run->exercise},
                       {"args", last_run->args},
                       {"files", last_run->files},
                       {"error", last_run->error},
                       {"at", or_null(last_run->error_line)}};
    }
    return row;
}

Json get_attendees(const Call& call) {
    const auto [running, waiting] = call.room.runner.queue().load();
    return {{"attendees", mapped(call.room.classroom.attendees(), table_row)},
            {"queue", {{"running", running}, {"waiting", waiting}}},
            {"links", call.room.urls}};
}

Json get_work_of(const Call& call) {
    return work_json(call.room.classroom.attendee(call.wildcard));
}

Json renew_link(const Call& call) {
    return {{"key", call.room.classroom.renew_key(call.wildcard)}};
}

} // namespace

Routes instructor_routes() {
    return {{"GET", "/api/attendees", Role::instructor, get_attendees},
            {"GET", "/api/attendees/*/work", Role::instructor, get_work_of},
            {"POST", "/api/attendees/*/link", Role::instructor, renew_link}};
}

} // namespace tracecmp::serve
