#include "tools/views/stepper/stepper.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <ftxui/component/component.hpp>
#include <ftxui/component/event.hpp>
#include <ftxui/component/loop.hpp>
#include <ftxui/component/screen_interactive.hpp>
#include <ftxui/dom/elements.hpp>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/views/stepper/panes.hpp"

namespace tracecmp::views::stepper {
namespace {

using ftxui::Event;

constexpr std::array requests{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
constexpr std::array crashes{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

// Globals, because a signal handler reads them.
constinit std::atomic<int> requested{0};
constinit termios shell_settings{};

void note_request(int signal) { requested = signal; }

/// After a crash the loop cannot be left in good order, so this does what leaving it would.
void restore_and_die(int signal) {
    // Plain text, wrapping on, cursor shown, and back from the alternate screen.
    constexpr std::string_view leave = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
    std::ignore = write(STDOUT_FILENO, leave.data(), leave.size());
    tcsetattr(STDIN_FILENO, TCSANOW, &shell_settings);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// FTXUI gives the terminal back when its loop ends, but it misses SIGHUP and SIGQUIT, turns
/// SIGTERM into a success, and hangs on a crash. This takes those signals over. Make it while the
/// terminal is still as the shell left it. There can be one at a time.
class SignalGuard {
public:
    SignalGuard() {
        requested = 0;
        tcgetattr(STDIN_FILENO, &shell_settings);
        for (const int signal : requests) taken_.push_back({signal});
        for (const int signal : crashes) taken_.push_back({signal});
        for (Taken& taken : taken_) sigaction(taken.signal, nullptr, &taken.before);
        arm();
    }

    /// Puts the old handlers back. If a signal asked the program to end, it is now delivered.
    ~SignalGuard() {
        for (const Taken& taken : taken_) sigaction(taken.signal, &taken.before, nullptr);
        if (requested != 0) std::raise(requested);
    }
    SignalGuard(const SignalGuard&) = delete;
    SignalGuard& operator=(const SignalGuard&) = delete;

    /// Call it whenever FTXUI may have installed its own handlers.
    void arm() const {
        for (const auto& [signal, before] : taken_) {
            if (std::ranges::contains(crashes, signal))
                std::signal(signal, restore_and_die);
            else
                std::signal(signal, before.sa_handler == SIG_IGN ? SIG_IGN : note_request);
        }
    }

    /// Whether a signal has asked the program to end, or the terminal is gone.
    [[nodiscard]] static bool must_end() {
        pollfd input{.fd = STDIN_FILENO}; // With no events to wait for, only a hang-up is reported.
        return requested != 0 || poll(&input, 1, 0) > 0;
    }

private:
    struct Taken {
        int signal = 0;
        struct sigaction before{};
    };
    std::vector<Taken> taken_;
};

ftxui::Color to_color(Rgb rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

ftxui::Element to_element(const Span& span, const Session& session) {
    const auto& [text, look] = span;
    const Ink* ink = std::get_if<Ink>(&look.ink);
    ftxui::Element element = ftxui::text(text);
    if (look.bold || (ink != nullptr && (*ink == Ink::strong || *ink == Ink::suspension)))
        element = ftxui::bold(element);
    if (session.palette == Palette::none) return element;
    const Theme& theme = theme_of(session);
    const Rgb color = ink != nullptr ? theme.color_of(*ink) : std::get<Rgb>(look.ink);
    element = ftxui::color(to_color(color), element);
    return ftxui::bgcolor(to_color(look.paper.value_or(theme.paper)), element);
}

ftxui::Element render(Session& session) {
    const ftxui::Dimensions size = ftxui::Terminal::Size();
    session.size = {size.dimx, size.dimy};
    limit_scroll(session);
    ftxui::Elements rows;
    for (const Line& line : draw(session)) {
        ftxui::Elements spans;
        for (const Span& span : line.spans()) spans.push_back(to_element(span, session));
        rows.push_back(ftxui::hbox(std::move(spans)));
    }
    return ftxui::vbox(std::move(rows));
}

/// As Session::press() has it, or "ctrl-c". Empty for an event that is no key of ours.
std::string key_name(const Event& event) {
    if (event.is_character()) return event.character();
    const auto names = std::to_array<std::pair<Event, const char*>>({
        {Event::ArrowLeft, "left"},
        {Event::ArrowRight, "right"},
        {Event::ArrowUp, "up"},
        {Event::ArrowDown, "down"},
        {Event::Home, "home"},
        {Event::Special("\x1b[1~"), "home"}, // As tmux and the Linux console send it.
        {Event::End, "end"},
        {Event::Special("\x1b[4~"), "end"},
        {Event::PageUp, "page-up"},
        {Event::PageDown, "page-down"},
        {Event::Return, "enter"},
        {Event::Escape, "escape"},
        {Event::Backspace, "backspace"},
        {Event::Tab, "tab"},
        {Event::Special("\x03"), "ctrl-c"},
    });
    for (const auto& [known, name] : names) {
        if (event == known) return name;
    }
    return {};
}

/// False if the event is no key of ours.
bool press(const Event& event, Session& session) {
    const std::string key = key_name(event);
    if (key == "ctrl-c") std::raise(SIGINT); // In raw mode it is only a key.
    if (!key.empty()) session.press(key);
    return !key.empty();
}

} // namespace

void require_terminal() {
    const char* instead = "`tracecmp EFFECT` prints the same run as a table";
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0)
        throw Trouble{"step needs a terminal for its input and its output; {}", instead};
    if (environment("TERM") == "dumb")
        throw Trouble{"step needs a terminal that can move its cursor, and TERM is dumb; {}",
                      instead};
}

void run(Session& session) {
    using Clock = std::chrono::steady_clock;
    const SignalGuard guard; // First, so that it ends after the terminal has been given back.
    auto screen = ftxui::ScreenInteractive::Fullscreen();
    screen.TrackMouse(false);                                   // The mouse still selects text.
    screen.SetCursor({.shape = ftxui::Screen::Cursor::Hidden}); // FTXUI 5 leaves it uninitialised.
    const ftxui::Component view = ftxui::Renderer([&] {
        guard.arm(); // FTXUI takes the signals when it starts, and again after Ctrl-Z.
        return render(session);
    });
    ftxui::Loop loop{&screen, ftxui::CatchEvent(
                                  view, [&](const Event& event) { return press(event, session); })};

    Clock::time_point last_tick = Clock::now();
    while (!session.quitting && !loop.HasQuitted() && !SignalGuard::must_end()) {
        loop.RunOnceBlocking(); // FTXUI's own clock ends the wait about 60 times a second.
        if (!session.playing) {
            last_tick = Clock::now();
        } else if (Clock::now() - last_tick >= session.frame_time()) {
            last_tick = Clock::now();
            session.tick();
            screen.PostEvent(Event::Custom); // Any event makes it draw.
        }
    }
}

} // namespace tracecmp::views::stepper
