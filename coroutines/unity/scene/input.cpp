#include "coroutines/unity/scene/input.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "coroutines/unity/scene/scene.hpp"

namespace tracecmp::unity {
namespace {

using KeyAlias = std::pair<std::string_view, std::string_view>;

/// Among them are the buttons of Unity's default input map.
constexpr auto key_aliases = std::to_array<KeyAlias>({
    {"up", "uparrow"},
    {"down", "downarrow"},
    {"left", "leftarrow"},
    {"right", "rightarrow"},
    {"enter", "return"},
    {"esc", "escape"},
    {"leftctrl", "leftcontrol"},
    {"rightctrl", "rightcontrol"},
    {"fire1", "mouse0"},
    {"fire2", "mouse1"},
    {"fire3", "mouse2"},
    {"jump", "space"},
    {"submit", "return"},
    {"cancel", "escape"},
});

/// The same for all names of one key.
std::string canonical_key(std::string_view key) {
    std::string name;
    for (const char letter : key) {
        if (letter != ' ')
            name += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    if (name.size() == 1 && name[0] >= '0' && name[0] <= '9') return "alpha" + name;
    const auto* alias = std::ranges::find(key_aliases, name, &KeyAlias::first);
    return alias != key_aliases.end() ? std::string{alias->second} : name;
}

bool was_key_down(Text key, int frames_ago) {
    return Scene::current().keyboard.is_down(key.bytes(),
                                             current_world().time.frame() - frames_ago);
}

std::string mouse_button(int button) { return "mouse" + std::to_string(button); }

} // namespace

void Keyboard::press(std::string_view key, int frame) {
    const Bookkeeping bookkeeping;
    presses_.emplace(frame, canonical_key(key));
}

bool Keyboard::is_down(std::string_view key, int frame) const {
    const Bookkeeping bookkeeping;
    return is_any_down(frame) && presses_.contains({frame, canonical_key(key)});
}

bool Keyboard::is_any_down(int frame) const {
    const auto first = presses_.lower_bound({frame, {}});
    return first != presses_.end() && first->first == frame;
}

bool Input::any_key() {
    return Scene::current().keyboard.is_any_down(current_world().time.frame());
}

bool Input::get_key(Text key) { return was_key_down(key, 0); }
bool Input::get_key_up(Text key) { return was_key_down(key, 1) && !get_key(key); }
bool Input::get_mouse_button(int button) { return get_key(mouse_button(button)); }
bool Input::get_mouse_button_up(int button) { return get_key_up(mouse_button(button)); }

float Input::get_axis(Text axis) {
    const auto held = [](Text one, Text other) {
        return get_key(one) || get_key(other) ? 1.0f : 0.0f;
    };
    if (axis == "Horizontal") return held("d", "right") - held("a", "left");
    if (axis == "Vertical") return held("w", "up") - held("s", "down");
    return held(axis, axis);
}

} // namespace tracecmp::unity
