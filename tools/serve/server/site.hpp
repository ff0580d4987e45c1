// Answers every request. The page's own files are open to all, since they hold nothing of the
// class. Anything else needs a key.
//
// Another site cannot act for a visitor, because no cookie is used: a key travels only in a header
// that the page itself sets. A request whose Origin is another site is refused as well.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "tools/serve/server/http.hpp"
#include "tools/serve/server/routes.hpp"

namespace tracecmp::serve {

class Site {
public:
    /// `page_folder` has what tools/serve/page/bundle writes. Throws Trouble if it does not.
    Site(Room room, const std::filesystem::path& page_folder);

    /// For any number of threads. A fault becomes a reply, and never ends the server.
    [[nodiscard]] HttpReply answer(const HttpRequest& request) const;

private:
    [[nodiscard]] Caller caller_of(const HttpRequest& request) const;
    [[nodiscard]] Json call_route(const HttpRequest& request) const;

    Room room_;
    Routes routes_;
    /// By their paths.
    std::map<std::string, HttpReply> page_files_;
};

} // namespace tracecmp::serve
