// A report, written by the real program and opened in the browser.
#pragma once

#include "tests/support/program.hpp"
#include "tests/tools/views/html/browser.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::testing {

struct Page : Browser {
    process::ScratchFolder folder;
    std::filesystem::path file = folder.path() / "page.html";

    void report(Words words, const std::string& link = {}, int status = 0) {
        words.insert(words.begin(), {"report", "-o", file});
        const Ran ran = tracecmp(words);
        INFO(ran.err);
        REQUIRE(ran.status == status);
        open(file, link);
    }

    std::string place() { return text("#title") + ' ' + text("#frame"); }

    std::string after(const std::string& key) {
        press(key);
        return place();
    }

    /// As evaluate(), with the functions of inspection.js.
    Json inspect(const std::string& expression) {
        return evaluate("(() => {" +
                        read_file(source_dir() / "tests/tools/views/html/inspection.js") +
                        "return " + expression + ";})()");
    }

    /// Holds what is on screen to the rules for every page.
    void check_looks() {
        CHECK(inspect("[...lowContrasts(), ...rawBackticks(), ...layoutFaults()]").dump() == "[]");
    }

    void check_quiet() {
        evaluate("0"); // Collects the events that are still on their way.
        CAPTURE(complaints());
        CHECK(complaints().empty());
        REQUIRE_FALSE(requests().empty());
        for (const std::string& address : requests()) {
            CAPTURE(address);
            CHECK((address.starts_with("file://" + file.string()) || address.starts_with("data:")));
        }
    }
};

} // namespace tracecmp::testing
