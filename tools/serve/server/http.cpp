#include "tools/serve/server/http.hpp"

#include <cerrno>
#include <system_error>

#include <httplib.h>

#include "tools/serve/room/limits.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::serve {
namespace {

/// A request keeps its thread while its job waits. With both halves of the queue full and every
/// core busy, there are still threads for the page.
constexpr std::size_t threads = (2 * limits::waiting_jobs) + 128;

HttpRequest request_from(const httplib::Request& request, std::string body = {}) {
    return {request.method,
            request.path,
            std::move(body),
            request.get_header_value("Authorization"),
            request.get_header_value("Host"),
            request.get_header_value("Origin")};
}

void send_reply(HttpReply reply, httplib::Response& response) {
    response.status = reply.status;
    response.set_header("Content-Security-Policy", reply.policy);
    response.set_header("X-Content-Type-Options", "nosniff");
    response.set_header("Referrer-Policy", "no-referrer");
    response.set_header("Cross-Origin-Resource-Policy", "same-origin");
    response.set_header("Cache-Control", "no-store");
    if (reply.status == httplib::Unauthorized_401)
        response.set_header("WWW-Authenticate", "Bearer");
    response.set_content(std::move(reply.body), reply.content_type);
}

HttpReply too_large() {
    return error_reply(
        httplib::PayloadTooLarge_413,
        fmt::format("a request has at most {} MiB", limits::request_bytes / limits::mebibyte));
}

/// The body is read here, because the library would take curl's default content type for a form.
HttpReply read_and_handle(const HttpServer::Handler& handler, const httplib::Request& request,
                          const httplib::ContentReader& read) {
    if (request.is_multipart_form_data())
        return error_reply(httplib::BadRequest_400, "the request must be JSON, and not a form");
    std::string body;
    const bool is_whole = read([&](const char* bytes, std::size_t count) {
        body.append(bytes, count);
        return body.size() <= limits::request_bytes;
    });
    if (is_whole) return handler(request_from(request, std::move(body)));
    if (body.size() > limits::request_bytes ||
        request.get_header_value_u64("Content-Length") > limits::request_bytes)
        return too_large();
    return error_reply(httplib::BadRequest_400, "the request's body cannot be read");
}

std::string advice_on_binding(int error) {
    if (error == EADDRINUSE) return "that port is in use; --port names another";
    if (error == EACCES) return "only root may take a port below 1024; --port names another";
    return "that is no address of this machine; --listen 0.0.0.0 takes all of them";
}

} // namespace

HttpServer::HttpServer(const std::string& address, int port)
    : server_{std::make_unique<httplib::Server>()}, port_{port} {
    // The library's default, SO_REUSEPORT, would let a second server take half of the requests.
    const auto listener = std::make_shared<int>(-1);
    server_->set_socket_options([listener](int socket) {
        const int on = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
        *listener = socket;
    });
    errno = 0;
    if (port == 0) port_ = server_->bind_to_any_port(address);
    if (address.empty() || port_ < 0 || (port != 0 && !server_->bind_to_port(address, port))) {
        throw Trouble{"cannot listen on '{}', port {}: {}", address, port,
                      advice_on_binding(errno)};
    }
    ::listen(*listener, SOMAXCONN); // The library lets only five connections wait.
}

HttpServer::~HttpServer() = default;

void HttpServer::serve(const Handler& handler) {
    const auto without_body = [&](const httplib::Request& request, httplib::Response& response) {
        send_reply(handler(request_from(request)), response);
    };
    const auto with_body = [&](const httplib::Request& request, httplib::Response& response,
                               const httplib::ContentReader& read) {
        send_reply(read_and_handle(handler, request, read), response);
    };
    const auto explain_error = [](const httplib::Request& /*request*/,
                                  httplib::Response& response) {
        if (!response.body.empty()) return;
        send_reply(response.status == httplib::PayloadTooLarge_413
                       ? too_large()
                       : error_reply(response.status, httplib::status_message(response.status)),
                   response);
    };
    server_->Get(".*", without_body).Delete(".*", without_body);
    server_->Post(".*", with_body).Put(".*", with_body);
    server_->set_error_handler(explain_error);
    server_->set_payload_max_length(limits::request_bytes);
    server_->set_keep_alive_max_count(1); // An idle connection would keep a thread too.
    server_->set_tcp_nodelay(true);
    // NOLINTNEXTLINE(*-owning-memory): the library takes it over.
    server_->new_task_queue = [] { return new httplib::ThreadPool{threads}; };
    if (!server_->listen_after_bind())
        throw Trouble{"cannot take connections: {}", std::generic_category().message(errno)};
}

} // namespace tracecmp::serve
