#include "tools/source/setting.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "tools/support/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::source {
namespace {

using engine::Color;

/// Unity's own, whose yellow is not quite yellow.
constexpr auto named_colors = std::to_array<std::pair<std::string_view, Color>>({
    {"red", Color::red},
    {"green", Color::green},
    {"blue", Color::blue},
    {"white", Color::white},
    {"black", Color::black},
    {"yellow", Color::yellow},
    {"cyan", Color::cyan},
    {"magenta", Color::magenta},
    {"gray", Color::gray},
    {"grey", Color::grey},
    {"clear", Color::clear},
});

/// The other names that Unity's ColorUtility knows. They have the web's values.
constexpr auto web_colors =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"aqua", "#00ffff"},
                                                                  {"brown", "#a52a2a"},
                                                                  {"darkblue", "#00008b"},
                                                                  {"fuchsia", "#ff00ff"},
                                                                  {"lightblue", "#add8e6"},
                                                                  {"lime", "#00ff00"},
                                                                  {"maroon", "#800000"},
                                                                  {"navy", "#000080"},
                                                                  {"olive", "#808000"},
                                                                  {"orange", "#ffa500"},
                                                                  {"purple", "#800080"},
                                                                  {"silver", "#c0c0c0"},
                                                                  {"teal", "#008080"}});

const std::string& text_of(const Setting& setting, std::string_view example) {
    if (!setting.text) throw Trouble{"{0} needs a value: add --set {0}={1}", setting.name, example};
    return *setting.text;
}

[[noreturn]] void reject(const Setting& setting, std::string_view wanted,
                         std::string_view hint = {}) {
    throw Trouble{"--set {} must be {}, not '{}'{}", setting.name, wanted, *setting.text, hint};
}

std::string_view without_brackets(std::string_view text) { return trimmed(text, "(){}[] \t\r\n"); }

/// Empty unless every item is a number.
std::vector<float> numbers_in(std::string_view text) {
    std::vector<float> numbers;
    for (const std::string_view item : split_list(without_brackets(text))) {
        const auto number = parse_float(item);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

/// "f80", "f808", "ff8800" or "ff880080". Empty if it is none of those.
std::vector<float> channels_in(std::string_view digits) {
    const std::size_t width = digits.size() > 4 ? 2 : 1;
    if (digits.size() % width != 0) return {};
    std::vector<float> channels;
    for (; !digits.empty(); digits.remove_prefix(width)) {
        unsigned channel = 0;
        const char* end = digits.begin() + width;
        if (std::from_chars(digits.begin(), end, channel, 16).ptr != end) return {};
        channels.push_back(static_cast<float>(channel) / (width == 2 ? 255.0f : 15.0f));
    }
    return channels;
}

} // namespace

void read(const Setting& setting, bool& value) {
    const std::string_view text = without_brackets(text_of(setting, "true"));
    value = same_name(text, "true") || text == "1";
    if (!value && !same_name(text, "false") && text != "0") reject(setting, "true or false");
}

void read(const Setting& setting, float& value) {
    const std::vector<float> n = numbers_in(text_of(setting, "0.5"));
    if (n.size() != 1)
        reject(setting, "a number, such as 0.5 or 1/2", decimal_point_hint(*setting.text));
    value = n[0];
}

void read(const Setting& setting, double& value) {
    if (const auto decimal = parse_double(without_brackets(text_of(setting, "0.5")))) {
        value = *decimal;
        return;
    }
    float number = 0.0f;
    read(setting, number);
    value = number;
}

void read(const Setting& setting, std::string& value) {
    value = text_of(setting, "Hello");
    if (!is_valid_utf8(value)) reject(setting, "UTF-8 text");
}

void read(const Setting& setting, engine::Vector3& value) {
    const std::vector<float> n = numbers_in(text_of(setting, "1,0,0"));
    if (n.size() != 2 && n.size() != 3) reject(setting, "a vector, such as 1,0,0");
    value = {n[0], n[1], n.size() == 3 ? n[2] : 0.0f};
}

void read(const Setting& setting, engine::Quaternion& value) {
    const std::vector<float> n = numbers_in(text_of(setting, "0,90,0"));
    if (n.size() != 3 && n.size() != 4) reject(setting, "Euler angles, such as 0,90,0");
    value = n.size() == 3 ? engine::Quaternion::euler(n[0], n[1], n[2])
                          : engine::Quaternion{n[0], n[1], n[2], n[3]};
}

void read(const Setting& setting, Color& value) {
    std::string_view text = without_brackets(text_of(setting, "1,0,0"));
    for (const auto& [name, color] : named_colors) {
        if (!same_name(name, text)) continue;
        value = color;
        return;
    }
    for (const auto& [name, digits] : web_colors) {
        if (same_name(name, text)) text = digits;
    }
    const std::vector<float> n =
        text.starts_with('#') ? channels_in(text.substr(1)) : numbers_in(text);
    if (n.size() != 3 && n.size() != 4) reject(setting, "a colour, such as 1,0,0, #ff8800 or red");
    value = {n[0], n[1], n[2], n.size() == 4 ? n[3] : 1.0f};
}

std::int64_t read_whole(const Setting& setting, std::int64_t least, std::int64_t most) {
    return parse_integer("--set " + setting.name, without_brackets(text_of(setting, "3")), least,
                         most);
}

std::vector<Setting> read_items(const Setting& setting, bool items_have_commas) {
    const std::string_view text =
        trimmed(text_of(setting, items_have_commas ? "'1,0,0;0,1,0'" : "1,2,3"));
    std::vector<Setting> items;
    const char separator = items_have_commas || text.contains(';') ? ';' : ',';
    for (const std::string_view item : split_list(text, separator))
        items.push_back({setting.name, std::string{item}});
    while (!items.empty() && items.back().text == "") items.pop_back();
    return items;
}

} // namespace tracecmp::source
