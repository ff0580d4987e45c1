// What is the same for everyone in the class, and how to join it.
#include <algorithm>

#include "tools/serve/room/catalog_files.hpp"
#include "tools/serve/room/lessons.hpp"
#include "tools/serve/room/limits.hpp"
#include "tools/serve/server/routes.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::serve {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunnableCommand, block, text, args)

namespace {

struct JoinRequest {
    std::string name;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JoinRequest, name)

Json lesson_entry(const workshop::Lesson& lesson) {
    return {{"file", lesson.file_name}, {"title", title_of(lesson)}};
}

Json exercise_entry(const workshop::Exercise& exercise) {
    return {{"name", exercise.name},
            {"task", exercise.task},
            {"file", exercise.file_name()},
            {"hints", exercise.hints.size()}};
}

Json catalog_entry(const catalog::Effect& effect) {
    return {{"name", effect.name}, {"summary", effect.lesson}, {"files", files_to_edit(effect)}};
}

std::map<std::string, std::string> examples_of(const workshop::Course& course) {
    std::map<std::string, std::string> examples;
    for (const std::string& path : course.files.texts | std::views::keys) {
        if (!path.starts_with("examples/") || !is_valid_path(path)) continue;
        if (auto file = read_work_file(course.files.place_of(path)))
            examples[path] = std::move(file->text);
    }
    return examples;
}

Json get_class(const Call& call) {
    constexpr auto role_words = std::to_array({"guest", "attendee", "instructor"});
    const workshop::Course& course = call.room.classroom.course();
    Json reply{
        {"title", course.full_title},
        {"role", role_words.at(std::to_underlying(call.caller.role))},
        {"class_key", call.room.classroom.keys().attendees},
        {"class_id", call.room.classroom.id()},
        {"limits", {{"file_bytes", limits::file_bytes}, {"name_length", limits::name_length}}},
        {"lessons", mapped(course.lessons, lesson_entry)},
        {"exercises", mapped(course.exercises, exercise_entry)},
        {"catalog", mapped(catalog::effects(), catalog_entry)},
        {"examples", examples_of(course)}};
    if (call.caller.role != Role::guest) reply["name"] = call.self().name;
    return reply;
}

Json get_lesson(const Call& call) {
    const workshop::Course& course = call.room.classroom.course();
    const auto lesson =
        std::ranges::find(course.lessons, call.wildcard, &workshop::Lesson::file_name);
    if (lesson == course.lessons.end()) throw Refusal{Why::not_found, "there is no such lesson"};
    return {{"html", lesson_html(*lesson, course)},
            {"commands", runnable_commands(*lesson, course)}};
}

Json join_class(const Call& call) {
    const auto [name, key] =
        call.room.classroom.join(read_request<JoinRequest>(call.body, R"({"name": TEXT})").name);
    return {{"name", name}, {"key", key}};
}

Json share_snippet(const Call& call) {
    return {{"id", call.room.snippets.share(call.self().id, admit(call.body))}};
}

Json get_snippet(const Call& call) { return call.room.snippets.find(call.wildcard); }

} // namespace

const workshop::Exercise& Call::exercise() const {
    const std::vector<workshop::Exercise>& all = room.classroom.course().exercises;
    const auto found = std::ranges::find(all, wildcard, &workshop::Exercise::name);
    if (found == all.end()) throw Refusal{Why::not_found, "there is no such exercise"};
    return *found;
}

Routes course_routes() {
    return {{"GET", "/api/class", Role::guest, get_class},
            {"GET", "/api/lessons/*", Role::guest, get_lesson},
            {"POST", "/api/join", Role::guest, join_class},
            {"POST", "/api/snippets", Role::attendee, share_snippet},
            {"GET", "/api/snippets/*", Role::guest, get_snippet}};
}

} // namespace tracecmp::serve
