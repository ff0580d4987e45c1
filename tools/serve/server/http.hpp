// All that the server needs of HTTP. Only http.cpp includes cpp-httplib, which is slow to compile.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace httplib {
class Server;
}

namespace tracecmp::serve {

struct HttpRequest {
    std::string method;
    /// Decoded, and without the query.
    std::string path;
    std::string body;

    // Headers. One that was not sent is empty.
    std::string authorization;
    std::string host;
    std::string origin;
};

struct HttpReply {
    int status = 200;
    std::string body;
    std::string content_type = "application/json";
    /// The Content-Security-Policy.
    std::string policy = "default-src 'none'; frame-ancestors 'none'; sandbox";
};

/// {"error": message}
HttpReply error_reply(int status, std::string_view message);

class HttpServer {
public:
    /// It is called from many threads at once, and may wait for a long time.
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    /// Takes the port, or a free one for 0. Throws Trouble that says why it cannot.
    HttpServer(const std::string& address, int port);
    ~HttpServer();
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    [[nodiscard]] int port() const { return port_; }

    /// It goes on until a signal ends the process.
    void serve(const Handler& handler);

private:
    std::unique_ptr<httplib::Server> server_;
    int port_;
};

} // namespace tracecmp::serve
