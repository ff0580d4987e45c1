// Headless Chromium, driven as a user would drive it. It speaks the DevTools protocol over a pair
// of pipes, so the tests need no driver, no package and no port.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/process/cache.hpp"
#include "tools/process/child_process.hpp"

namespace tracecmp::testing {

class Browser {
public:
    using Json = nlohmann::json;

    /// Skips the test if there is no Chromium on PATH. In CI that is a failure.
    Browser();
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// Loads the page afresh. `fragment` begins with its #.
    void open(const std::filesystem::path& file, const std::string& fragment = {});
    void resize(int width, int height);
    void prefer_scheme(const std::string& scheme);

    /// `key` is as KeyboardEvent.key has it.
    void press(const std::string& key);
    /// On the first match, `across` of the way from its left edge to its right.
    void click(const std::string& selector, double across = 0.5);

    Json evaluate(const std::string& expression);
    /// Says whether the expression came true within a generous time.
    [[nodiscard]] bool eventually(const std::string& expression);
    /// The text of each match, and of the first.
    std::vector<std::string> texts(const std::string& selector);
    std::string text(const std::string& selector);

    /// Uncaught exceptions and all that reached the console, a blocked request included.
    [[nodiscard]] const std::vector<std::string>& complaints() const { return complaints_; }
    /// The address of all that the page has asked for, itself included.
    [[nodiscard]] const std::vector<std::string>& requests() const { return requests_; }

private:
    /// Sends a command and waits for its result, noting the events that come first.
    Json call(const std::string& method, const Json& parameters = Json::object());
    Json receive();
    void note(const Json& event);

    process::ScratchFolder folder_;
    std::optional<process::ChildProcess> process_;
    int commands_ = -1;
    int replies_ = -1;
    std::string unread_;
    std::string session_;
    int last_id_ = 0;
    int loads_ = 0;
    std::vector<std::string> complaints_;
    std::vector<std::string> requests_;
};

} // namespace tracecmp::testing
