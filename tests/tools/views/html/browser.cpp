#include "tests/tools/views/html/browser.hpp"

#include <array>
#include <cstdlib>
#include <map>
#include <optional>
#include <stdexcept>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::testing {
namespace {

constexpr int patience_in_milliseconds = 120'000;

std::filesystem::path find_chromium() {
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (const auto found = process::find_program(name)) return *found;
    }
    if (std::getenv("CI") != nullptr) FAIL("there is no Chromium, and in CI a skip is a failure");
    SKIP("there is no Chromium on PATH, so the report was not checked in a browser");
    return {};
}

/// Open for reading and writing, so that neither end waits for the other to open it.
int open_pipe(const std::filesystem::path& path) {
    const int descriptor =
        mkfifo(path.c_str(), 0600) == 0 ? ::open(path.c_str(), O_RDWR | O_CLOEXEC) : -1;
    if (descriptor < 0) throw std::runtime_error{"cannot make " + path.string()};
    return descriptor;
}

/// Chromium reads commands from descriptor 3, and replies on 4.
process::Launch launch(const std::filesystem::path& chromium, const std::string& folder) {
    std::vector<std::string> words{
        "/bin/sh", "-c", R"(exec "$@" 3<"$0/commands" 4>"$0/replies" >"$0/log" 2>&1)", folder,
        chromium, "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
        "--no-first-run", "--disable-smooth-scrolling",
        // Its own pages would take as long to draw as all the rest.
        "--no-startup-window", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
        "--disable-background-networking", "--disable-component-update", "--disable-sync",
        "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND",
        "--user-data-dir=" + folder + "/profile"};
    if (geteuid() == 0) words.emplace_back("--no-sandbox"); // It will not start as root otherwise.
    return {words, {{"TMPDIR", folder}, {"XDG_CONFIG_HOME", folder}, {"XDG_CACHE_HOME", folder}}};
}

std::string literal(const std::string& text) { return Browser::Json(text).dump(); }

} // namespace

struct Browser::Chromium {
    process::ScratchFolder folder;
    int commands = open_pipe(folder.path() / "commands");
    int replies = open_pipe(folder.path() / "replies");
    process::ChildProcess process;
    std::string unread;
    std::string session;
    int last_id = 0;
    int loads = 0;

    explicit Chromium(const std::filesystem::path& program)
        : process{launch(program, folder.path())} {}
    ~Chromium() {
        close(commands);
        close(replies);
    }
    Chromium(const Chromium&) = delete;
    Chromium& operator=(const Chromium&) = delete;
};

Browser::Chromium& Browser::shared_chromium() {
    static Chromium chromium{find_chromium()};
    return chromium;
}

Browser::Browser() : chromium_{&shared_chromium()} {
    if (chromium_->session.empty()) {
        const Json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
        chromium_->session =
            call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})
                .at("sessionId");
        for (const char* domain : {"Page", "Runtime", "Log", "Network"})
            call(fmt::format("{}.enable", domain));
    } else {
        evaluate("location.protocol === 'file:' && localStorage.clear()");
        call("Emulation.setEmulatedMedia", {{"media", ""}, {"features", Json::array()}});
    }
    resize(1920, 1080);
    complaints_.clear();
    requests_.clear();
}

void Browser::open(const std::filesystem::path& file, const std::string& fragment) {
    // A new query makes it a new page, where a new fragment alone would not.
    const std::string query = fmt::format("?{}", ++chromium_->loads);
    call("Page.navigate", {{"url", "file://" + file.string() + query + fragment}});
    REQUIRE(eventually(
        fmt::format("location.search === '{}' && document.readyState === 'complete'", query)));
}

void Browser::reload() {
    evaluate("window.isOld = true");
    call("Page.reload");
    REQUIRE(eventually("!window.isOld && document.readyState === 'complete'"));
}

void Browser::resize(int width, int height) {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

void Browser::prefer_scheme(const std::string& scheme) {
    const Json feature{{"name", "prefers-color-scheme"}, {"value", scheme}};
    call("Emulation.setEmulatedMedia", {{"features", Json::array({feature})}});
}

void Browser::save_downloads_in(const std::filesystem::path& folder) {
    call("Browser.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", folder.string()}});
}

void Browser::press(const std::string& key, bool with_shift) {
    // What the browser itself does with a key depends on its code, or on the text that it types.
    static const std::map<std::string, int> codes{
        {"Tab", 9},       {"Escape", 27},     {" ", 32},        {"PageUp", 33},
        {"PageDown", 34}, {"End", 35},        {"Home", 36},     {"ArrowLeft", 37},
        {"ArrowUp", 38},  {"ArrowRight", 39}, {"ArrowDown", 40}};
    constexpr int shift = 8;
    for (const char* type : {"keyDown", "keyUp"}) {
        call("Input.dispatchKeyEvent",
             {{"type", type},
              {"key", key},
              {"text", key == " " ? key : ""},
              {"windowsVirtualKeyCode", codes.contains(key) ? codes.at(key) : 0},
              {"modifiers", with_shift ? shift : 0}});
    }
}

void Browser::click(const std::string& selector, double across) {
    const Json box = evaluate(fmt::format(
        "document.querySelector({}).getBoundingClientRect().toJSON()", literal(selector)));
    const double x = box.at("x").get<double>() + box.at("width").get<double>() * across;
    const double y = box.at("y").get<double>() + box.at("height").get<double>() / 2;
    for (const char* type : {"mousePressed", "mouseReleased"}) {
        call("Input.dispatchMouseEvent",
             {{"type", type}, {"x", x}, {"y", y}, {"button", "left"}, {"clickCount", 1}});
    }
}

void Browser::use_print_media() {
    const Json dark{{"name", "prefers-color-scheme"}, {"value", "dark"}};
    call("Emulation.setEmulatedMedia", {{"media", "print"}, {"features", Json::array({dark})}});
}

int Browser::printed_pages(double width, double height) {
    const Json pdf = call("Page.printToPDF", {{"paperWidth", width}, {"paperHeight", height}});
    return evaluate(
        fmt::format(R"(atob({}).match(/\/Type \/Page\b/g).length)", pdf.at("data").dump()));
}

Browser::Json Browser::evaluate(const std::string& expression) {
    const Json reply =
        call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}});
    if (reply.contains("exceptionDetails"))
        throw std::runtime_error{expression + " threw " + reply.at("result").dump()};
    return reply.at("result").value("value", Json{});
}

bool Browser::eventually(const std::string& expression) {
    constexpr int pause = 20;
    for (int waited = 0; waited < patience_in_milliseconds / 4; waited += pause) {
        if (evaluate(expression) == true) return true;
        poll(nullptr, 0, pause);
    }
    return false;
}

std::vector<std::string> Browser::texts(const std::string& selector) {
    return evaluate(fmt::format(
        "[...document.querySelectorAll({})].map((match) => match.textContent)", literal(selector)));
}

std::string Browser::text(const std::string& selector) {
    return evaluate(fmt::format("document.querySelector({}).textContent", literal(selector)));
}

Browser::Json Browser::call(const std::string& method, const Json& parameters) {
    Json command{{"id", ++chromium_->last_id}, {"method", method}, {"params", parameters}};
    if (!chromium_->session.empty()) command["sessionId"] = chromium_->session;
    const std::string message = command.dump() + '\0';
    if (write(chromium_->commands, message.data(), message.size()) != std::ssize(message))
        throw std::runtime_error{"cannot send " + method};

    Json reply = receive();
    for (; reply.value("id", 0) != chromium_->last_id; reply = receive()) note(reply);
    if (reply.contains("error")) throw std::runtime_error{method + ": " + reply.dump()};
    return reply.at("result");
}

Browser::Json Browser::receive() {
    while (!chromium_->unread.contains('\0')) {
        pollfd replies{chromium_->replies, POLLIN, 0};
        std::array<char, 65536> buffer{};
        const ssize_t count = poll(&replies, 1, patience_in_milliseconds) > 0
                                  ? read(chromium_->replies, buffer.data(), buffer.size())
                                  : 0;
        if (count <= 0)
            throw std::runtime_error{"Chromium does not answer:\n" +
                                     read_file(chromium_->folder.path() / "log")};
        chromium_->unread.append(buffer.data(), static_cast<std::size_t>(count));
    }
    const std::size_t end = chromium_->unread.find('\0');
    Json message = Json::parse(chromium_->unread.substr(0, end));
    chromium_->unread.erase(0, end + 1);
    return message;
}

void Browser::note(const Json& event) {
    const std::string method = event.value("method", "");
    if (method == "Network.requestWillBeSent") {
        requests_.push_back(event.at("params").at("request").at("url"));
    } else if (method == "Runtime.exceptionThrown" || method == "Runtime.consoleAPICalled" ||
               method == "Log.entryAdded") {
        complaints_.push_back(event.at("params").dump());
    }
}

} // namespace tracecmp::testing
