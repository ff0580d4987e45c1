#include "tools/serve/server/site.hpp"

#include <optional>

#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"
#include "tools/views/html/report.hpp"

namespace tracecmp::serve {
namespace {

/// The editor sets styles itself. No script runs but the bundle.
constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data: blob:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

/// The player shows what a job has returned. So it gets an origin of its own, from which it cannot
/// reach the key. The page itself has the policy that forbids requests.
constexpr const char* player_policy =
    "sandbox allow-scripts allow-downloads; frame-ancestors 'self'";

std::map<std::string, HttpReply> page_files_in(const std::filesystem::path& folder) {
    const auto file = [&](const char* name, const std::string& type) {
        return HttpReply{200, read_file(folder / name), type + "; charset=utf-8", page_policy};
    };
    return {{"/", file("index.html", "text/html")},
            {"/app.js", file("app.js", "text/javascript")},
            {"/app.css", file("app.css", "text/css")},
            {"/licences.txt", file("licences.txt", "text/plain")},
            {"/player.html",
             {200, views::player_in_frame(), "text/html; charset=utf-8", player_policy}}};
}

/// What stands for the * in `pattern`, or "" if it has none. Empty if the path is another.
std::optional<std::string> match_path(std::string_view pattern, const std::string& path) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return path == pattern ? std::optional{""} : std::nullopt;
    const std::string_view after = pattern.substr(star + 1);
    if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
        !path.ends_with(after))
        return std::nullopt;
    return path.substr(star, path.size() - star - after.size());
}

/// The scheme is left open, since a proxy may add TLS.
void refuse_other_sites(const HttpRequest& request) {
    const std::string& origin = request.origin;
    if (origin.empty() || origin == "http://" + request.host || origin == "https://" + request.host)
        return;
    throw Refusal{Why::forbidden, "this request comes from another site. If there is a proxy, it "
                                  "must pass the Host header on"};
}

} // namespace

HttpReply error_reply(int status, std::string_view message) {
    return {status, text_of({{"error", message}})};
}

Site::Site(Room room, const std::filesystem::path& page_folder)
    : room_{std::move(room)}, page_files_{page_files_in(page_folder)} {
    for (const Routes& some : {course_routes(), job_routes(), work_routes(), instructor_routes()})
        append(routes_, some);
}

Caller Site::caller_of(const HttpRequest& request) const {
    constexpr std::string_view scheme = "bearer ";
    if (!in_lower_case(request.authorization).starts_with(scheme))
        throw Refusal{Why::no_key, "this needs a key, as in the header Authorization: Bearer KEY"};
    const auto caller = room_.classroom.holder_of(request.authorization.substr(scheme.size()));
    if (!caller) {
        throw Refusal{Why::no_key,
                      "this link's key is not valid here. It may be cut short, or have "
                      "been replaced: ask the instructor for a link"};
    }
    if (caller->self != nullptr) caller->self->note_visit();
    return *caller;
}

Json Site::call_route(const HttpRequest& request) const {
    refuse_other_sites(request);
    const Caller caller = caller_of(request);
    for (const Route& route : routes_) {
        const std::optional<std::string> wildcard = match_path(route.path, request.path);
        if (!wildcard || route.method != request.method) continue;
        if (caller.role < route.role) {
            throw Refusal{Why::forbidden, "this needs {}",
                          route.role == Role::instructor ? "the instructor's key"
                                                         : "a key of your own: give a name first"};
        }
        return route.answer({room_, caller, *wildcard, request.body});
    }
    throw Refusal{Why::not_found, "there is no such route"};
}

HttpReply Site::answer(const HttpRequest& request) const {
    const auto file = page_files_.find(request.path);
    if (file != page_files_.end() && (request.method == "GET" || request.method == "HEAD"))
        return file->second;
    try {
        return {200, text_of(call_route(request))};
    } catch (const Refusal& refusal) {
        return error_reply(std::to_underlying(refusal.why), refusal.what());
    } catch (const std::exception& fault) {
        // Such as a full disk. The cause may name this machine's files, so it stays here.
        toolchain::announce(fault.what());
        return error_reply(500, "the server could not do that. The instructor's terminal says why");
    }
}

} // namespace tracecmp::serve
