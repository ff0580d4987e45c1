// The routes under /api/. tools/serve/page/common/protocol.js has the shapes of their replies.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/serve/room/classroom.hpp"
#include "tools/serve/room/runner.hpp"
#include "tools/serve/room/snippets.hpp"

namespace tracecmp::serve {

/// All that the server keeps between requests.
struct Room {
    Classroom& classroom;
    Runner& runner;
    Snippets& snippets;
    /// Where attendees reach it.
    std::vector<std::string> urls;
};

/// A request whose caller has the role that its route asks for.
struct Call {
    const Room& room;
    Caller caller;
    /// What stands for the * in the route's path.
    std::string wildcard;
    std::string_view body;

    /// Not for a route that guests may call.
    [[nodiscard]] Attendee& self() const { return *caller.self; }
    /// The one that the wildcard names. Throws a Refusal if there is none.
    [[nodiscard]] const workshop::Exercise& exercise() const;
};

struct Route {
    std::string_view method;
    /// It has at most one *, which stands for any text.
    std::string_view path;
    /// The least that the caller must be.
    Role role = Role::instructor;
    /// Throws a Refusal.
    Json (*answer)(const Call&) = nullptr;
};

using Routes = std::vector<Route>;

// Each has a file of its own.
Routes course_routes();
Routes job_routes();
Routes work_routes();
Routes instructor_routes();

// work_routes.cpp

/// An attendee's files and progress.
Json work_json(const Attendee& attendee);
Json progress_json(const Attendee& attendee, const workshop::Exercise& exercise);

} // namespace tracecmp::serve
