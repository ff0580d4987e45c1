// A smoke test in a second browser. Firefox cannot be driven over a pipe, so a script is added to
// the page: it presses the keys, and prints what it sees with Firefox's dump().
#include <chrono>
#include <cstdlib>

#include "tests/support/folder.hpp"
#include "tools/catalog/catalog.hpp"
#include "tools/process/child_process.hpp"

namespace tracecmp::testing::firefox_test {
namespace {

constexpr std::string_view preferences = R"(
user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
)";

constexpr std::string_view visit = R"js(
const say = (text) => dump(`saw ${text}\n`);
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", {key}));
const all = (selector) => [...document.querySelectorAll(selector)];
addEventListener("error", ({message}) => say(message));
const looks = () => ["color-scheme", "font-size"].map(
  (name) => getComputedStyle(document.documentElement).getPropertyValue(name)).join();
function visit() {
  for (const _ of report.effects) {
    press("End");
    const drawn = all(".stage .cube").filter((cube) => cube.getBoundingClientRect().width > 0);
    say(`${byId("title").textContent}: ${drawn.length} cubes`);
    press("]");
  }
  player.open(report.effects.find(({name}) => name === "Combo"), 1);
  press("ArrowDown");
  say(all(".step b").map((step) => step.textContent).join(", "));
  say(all(".step[aria-current=true] b")[0].textContent);
  say(`themed: ${getComputedStyle(document.body).backgroundColor !== "rgba(0, 0, 0, 0)"}`);
  say(`fits: ${document.documentElement.scrollWidth <= innerWidth}`);
  say(`faults: [${[...lowContrasts(), ...layoutFaults()]}]`);
  press("t");
  press("+");
  sessionStorage.looks = looks();
  location.reload();
}
function visitAgain() {
  say(`keeps its looks: ${sessionStorage.looks === looks()}`);
  dump("done\n");
}
try {
  if (sessionStorage.looks) visitAgain();
  else visit();
} catch (error) {
  say(error);
  dump("done\n");
}
)js";

std::filesystem::path find_firefox() {
    for (const char* name : {"firefox-esr", "firefox"}) {
        if (const auto found = process::find_program(name)) return *found;
    }
    if (std::getenv("CI") != nullptr) FAIL("there is no Firefox, and in CI a skip is a failure");
    SKIP("there is no Firefox on PATH, so the report was not checked in it");
    return {};
}

TEST_CASE("The report works in Firefox", "[report][browser][elsewhere]") {
    const std::filesystem::path firefox = find_firefox();
    const Folder folder;
    REQUIRE(folder.tracecmp({"report", "-o", "page.html"}).status == 0);
    folder.write("page.html", read_file(folder / "page.html") + "<script>(() => {" +
                                  read_file(source_dir() / "tests/tools/views/html/inspection.js") +
                                  std::string{visit} + "})()</script>");
    create_directory(folder / "profile");
    folder.write("profile/user.js", preferences);

    process::ChildProcess browser{{.arguments = {firefox, "--headless", "--no-remote", "--profile",
                                                 folder / "profile", folder / "page.html"},
                                   .environment = {{"HOME", folder / ""},
                                                   {"TMPDIR", folder / ""},
                                                   {"XDG_CACHE_HOME", folder / ""}},
                                   .answers_on_stdout = true}};
    Words seen;
    while (const auto line = browser.read_line({.silence = std::chrono::minutes{2}})) {
        if (line == "done") break;
        if (line->starts_with("saw ")) seen.push_back(line->substr(4));
    }

    Words expected;
    for (const std::string& name : catalog::effect_names()) expected.push_back(name + ": 3 cubes");
    expected.insert(expected.end(), {"Jab #2, Combo #1, Spin #3", "Jab #2", "themed: true",
                                     "fits: true", "faults: []", "keeps its looks: true"});
    INFO(browser.output());
    CHECK(seen == expected);
}

} // namespace
} // namespace tracecmp::testing::firefox_test
