// Unity's old input manager. A press lasts one frame: the key goes down and is held in that frame,
// and comes up in the next unless it is pressed again.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "coroutines/unity/text/text.hpp"

namespace tracecmp::unity {

/// A key, by the name that Unity's enum has for it: KeyCode.Space is `KeyCode{"Space"}`.
class KeyCode {
public:
    KeyCode() = default;
    explicit KeyCode(std::string_view name) : name_{name} {}

    operator Text() const { return name_; }
    bool operator==(const KeyCode&) const = default;

private:
    std::string name_ = "None";
};

/// Which keys are down in which frames. A game calls press() before it runs the frame.
class Keyboard {
public:
    /// `key` is a KeyCode's name in any case, or another name for it, such as "up" or "Jump".
    void press(std::string_view key, int frame);
    [[nodiscard]] bool is_down(std::string_view key, int frame) const;
    [[nodiscard]] bool is_any_down(int frame) const;
    /// 0 if there is no press.
    [[nodiscard]] int last_frame() const { return presses_.empty() ? 0 : presses_.rbegin()->first; }

private:
    std::set<std::pair<int, std::string>> presses_;
};

/// A key is a KeyCode, or the name of a key or a button.
struct Input {
    static bool any_key();
    static bool get_key(Text key);
    static bool get_key_down(Text key) { return get_key(key); }
    static bool get_key_up(Text key);
    static bool get_mouse_button(int button);
    static bool get_mouse_button_down(int button) { return get_mouse_button(button); }
    static bool get_mouse_button_up(int button);
    /// It is not smoothed.
    static float get_axis(Text axis);
};

} // namespace tracecmp::unity
