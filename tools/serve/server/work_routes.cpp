// The caller's own folder. No route here takes an attendee's name: the key alone says whose it is.
#include "tools/serve/server/routes.hpp"
#include "tools/support/base64.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::serve {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkFile, text, revision)

namespace {

struct SaveRequest {
    std::string text;
    std::optional<std::string> base;
};

void from_json(const Json& json, SaveRequest& request) {
    json.at("text").get_to(request.text);
    if (json.contains("base") && !json.at("base").is_null())
        request.base = json.at("base").get<std::string>();
}

Json saved_json(const Saved& saved) {
    return {{"revision", saved.revision},
            {"backup", or_null(saved.backup)},
            {"replaced", or_null(saved.replaced)}};
}

Json get_work(const Call& call) { return work_json(call.self()); }

Json save_file(const Call& call) {
    const auto [text, base] =
        read_request<SaveRequest>(call.body, R"({"text": TEXT, "base": REVISION})");
    return saved_json(call.self().work.save(call.wildcard, text, base));
}

Json remove_file(const Call& call) { return {{"backup", call.self().work.remove(call.wildcard)}}; }

Json reveal_hint(const Call& call) {
    return {{"hints", call.self().work.reveal_hint(call.exercise())}};
}

Json reset_exercise(const Call& call) {
    Json reply = saved_json(call.self().work.reset(call.exercise()));
    reply["text"] = call.exercise().starter;
    return reply;
}

Json get_solution(const Call& call) { return {{"text", call.exercise().solution}}; }

Json get_folder(const Call& call) {
    Json files = Json::object();
    for (const auto& [path, bytes] : call.self().work.everything()) files[path] = base64(bytes);
    return {{"name", call.self().work.folder().path().filename()}, {"files", std::move(files)}};
}

} // namespace

Json progress_json(const Attendee& attendee, const workshop::Exercise& exercise) {
    const auto [state, error] = attendee.checks.progress_in(exercise);
    return {{"state", state},
            {"error", error},
            {"hints", attendee.work.folder().hints_so_far(exercise)}};
}

Json work_json(const Attendee& attendee) {
    Json progress = Json::object();
    for (const workshop::Exercise& exercise : attendee.work.folder().course().exercises)
        progress[exercise.name] = progress_json(attendee, exercise);
    return {{"files", attendee.work.files()}, {"progress", std::move(progress)}};
}

Routes work_routes() {
    return {{"GET", "/api/work", Role::attendee, get_work},
            {"PUT", "/api/work/*", Role::attendee, save_file},
            {"DELETE", "/api/work/*", Role::attendee, remove_file},
            {"POST", "/api/exercises/*/hint", Role::attendee, reveal_hint},
            {"POST", "/api/exercises/*/reset", Role::attendee, reset_exercise},
            {"GET", "/api/exercises/*/solution", Role::attendee, get_solution},
            {"GET", "/api/folder", Role::attendee, get_folder}};
}

} // namespace tracecmp::serve
