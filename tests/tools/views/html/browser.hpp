// Headless Chromium, driven as a user would drive it. It speaks the DevTools protocol over a pair
// of pipes, so the tests need no driver, no package and no port.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace tracecmp::testing {

/// A fresh page in the process's one Chromium, so there can be only one at a time. Starting
/// Chromium is most of a test's cost, and the sections of a test case share it.
class Browser {
public:
    using Json = nlohmann::json;

    /// Skips the test if there is no Chromium on PATH. In CI that is a failure.
    Browser();
    ~Browser() = default;
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// Loads the page afresh. `fragment` begins with its #.
    void open(const std::filesystem::path& file, const std::string& fragment = {});
    void reload();
    void resize(int width, int height);
    void prefer_scheme(const std::string& scheme);
    void save_downloads_in(const std::filesystem::path& folder);

    /// `key` is as KeyboardEvent.key has it.
    void press(const std::string& key, bool with_shift = false);
    /// On the first match, `across` of the way from its left edge to its right.
    void click(const std::string& selector, double across = 0.5);

    /// Lays the page out as for a printer, while the system prefers dark colours.
    void use_print_media();
    /// Prints to PDF on paper of that size in inches, and says how many pages that took.
    int printed_pages(double width, double height);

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
    struct Chromium;
    static Chromium& shared_chromium();

    /// Sends a command and waits for its result, noting the events that come first.
    Json call(const std::string& method, const Json& parameters = Json::object());
    Json receive();
    void note(const Json& event);

    Chromium* chromium_;
    std::vector<std::string> complaints_;
    std::vector<std::string> requests_;
};

} // namespace tracecmp::testing
