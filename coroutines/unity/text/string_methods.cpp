#include "coroutines/unity/text/string_methods.hpp"

#include <algorithm>
#include <cstddef>

#include "coroutines/engine/allocation_label.hpp"
#include "coroutines/unity/exceptions.hpp"
#include "coroutines/unity/text/character.hpp"
#include "coroutines/unity/text/utf16.hpp"

namespace tracecmp::unity::string_methods {
namespace {

using utf16::bytes_of;

constexpr std::size_t nowhere = std::u16string::npos;

/// Each method begins with one. It has the string's units to work on, and until the method ends
/// it labels all memory as the engine's.
struct Scratch {
    explicit Scratch(Text self) : units{utf16::units_of(not_null(self).bytes())} {}

    int length() const { return static_cast<int>(units.size()); }

    engine::AllocationLabel label{engine::Purpose::engine};
    std::u16string units;
};

std::string about(const char* parameter, const char* message) {
    return std::string{message} + "\nParameter name: " + parameter;
}

void require(bool is_in_range, const char* parameter, const char* message) {
    if (!is_in_range) throw ArgumentOutOfRangeException{about(parameter, message)};
}

std::u16string argument(Text value, const char* parameter = "value") {
    if (value.is_null()) throw ArgumentException{about(parameter, "Value cannot be null.")};
    return utf16::units_of(value.bytes());
}

std::size_t as_size(int checked) { return static_cast<std::size_t>(checked); }
int as_index(std::size_t found) { return found == nowhere ? -1 : static_cast<int>(found); }

int search(const Scratch& text, std::u16string_view value, int start) {
    require(start >= 0 && start <= text.length(), "startIndex",
            "Index was out of range. Must be non-negative and less than the size of the "
            "collection.");
    return as_index(text.units.find(value, as_size(start)));
}

std::u16string padding_for(const Scratch& text, int width, char16_t padding) {
    require(width >= 0, "totalWidth", "Non-negative number required.");
    std::u16string units(as_size(std::max(width - text.length(), 0)), padding);
    return units;
}

std::u16string_view without_leading_space(std::u16string_view units) {
    while (!units.empty() && character::is_white_space(units.front())) units.remove_prefix(1);
    return units;
}

std::u16string_view without_trailing_space(std::u16string_view units) {
    while (!units.empty() && character::is_white_space(units.back())) units.remove_suffix(1);
    return units;
}

} // namespace

Text not_null(Text self) {
    if (!self.is_null()) return self;
    const engine::AllocationLabel label{engine::Purpose::engine};
    throw NullReferenceException{};
}

bool is_null_or_white_space(Text text) {
    return std::all_of(utf16::Iterator{text.bytes()}, {}, character::is_white_space);
}

std::string repeat(char16_t unit, int count) {
    const engine::AllocationLabel label{engine::Purpose::engine};
    require(count >= 0, "count", "Count cannot be less than zero.");
    return bytes_of(std::u16string(as_size(count), unit));
}

char16_t unit_at(Text self, int index) {
    int at = 0;
    for (utf16::Iterator unit{not_null(self).bytes()}; unit != utf16::Iterator{}; ++unit, ++at) {
        if (at == index) return *unit;
    }
    const engine::AllocationLabel label{engine::Purpose::engine};
    throw IndexOutOfRangeException{};
}

bool contains(Text self, Text value) { return index_of(self, value, 0) >= 0; }

bool starts_with(Text self, Text value) {
    const Scratch text{self};
    return text.units.starts_with(argument(value));
}

bool ends_with(Text self, Text value) {
    const Scratch text{self};
    return text.units.ends_with(argument(value));
}

int index_of(Text self, Text value, int start) {
    const Scratch text{self};
    return search(text, argument(value), start);
}

int index_of(Text self, char16_t value, int start) {
    const Scratch text{self};
    return search(text, {&value, 1}, start);
}

int last_index_of(Text self, Text value) {
    const Scratch text{self};
    const std::u16string sought = argument(value);
    // Mono finds "" at the last unit, and not behind it.
    if (sought.empty()) return std::max(text.length() - 1, 0);
    return as_index(text.units.rfind(sought));
}

int last_index_of(Text self, char16_t value) {
    const Scratch text{self};
    return as_index(text.units.rfind(value));
}

std::string substring(Text self, int start) {
    return substring(self, start, self.length() - std::max(start, 0));
}

std::string substring(Text self, int start, int length) {
    const Scratch text{self};
    require(start >= 0, "startIndex", "StartIndex cannot be less than zero.");
    require(start <= text.length(), "startIndex",
            "startIndex cannot be larger than length of string.");
    require(length >= 0, "length", "Length cannot be less than zero.");
    require(length <= text.length() - start, "length",
            "Index and length must refer to a location within the string.");
    return bytes_of(text.units.substr(as_size(start), as_size(length)));
}

std::string remove(Text self, int start) {
    Scratch text{self};
    require(start >= 0, "startIndex", "StartIndex cannot be less than zero.");
    require(start < text.length(), "startIndex", "startIndex must be less than length of string.");
    return bytes_of(text.units.erase(as_size(start)));
}

std::string remove(Text self, int start, int count) {
    Scratch text{self};
    require(start >= 0, "startIndex", "StartIndex cannot be less than zero.");
    require(count >= 0, "count", "Count cannot be less than zero.");
    require(count <= text.length() - start, "count",
            "Index and count must refer to a location within the string.");
    return bytes_of(text.units.erase(as_size(start), as_size(count)));
}

std::string insert(Text self, int index, Text value) {
    Scratch text{self};
    const std::u16string inserted = argument(value);
    require(index >= 0 && index <= text.length(), "startIndex",
            "Specified argument was out of the range of valid values.");
    return bytes_of(text.units.insert(as_size(index), inserted));
}

std::string replace(Text self, Text old_value, Text new_value) {
    Scratch text{self};
    const std::u16string old_units = argument(old_value, "oldValue");
    const std::u16string new_units = utf16::units_of(new_value.bytes());
    if (old_units.empty())
        throw ArgumentException{about("oldValue", "String cannot be of zero length.")};

    std::size_t at = text.units.find(old_units);
    while (at != nowhere) {
        text.units.replace(at, old_units.size(), new_units);
        at = text.units.find(old_units, at + new_units.size());
    }
    return bytes_of(text.units);
}

std::string replace(Text self, char16_t old_unit, char16_t new_unit) {
    Scratch text{self};
    std::ranges::replace(text.units, old_unit, new_unit);
    return bytes_of(text.units);
}

std::string to_upper(Text self) {
    Scratch text{self};
    for (char16_t& unit : text.units) unit = character::to_upper(unit);
    return bytes_of(text.units);
}

std::string to_lower(Text self) {
    Scratch text{self};
    for (char16_t& unit : text.units) unit = character::to_lower(unit);
    return bytes_of(text.units);
}

std::string pad_left(Text self, int width, char16_t padding) {
    const Scratch text{self};
    return bytes_of(padding_for(text, width, padding) + text.units);
}

std::string pad_right(Text self, int width, char16_t padding) {
    const Scratch text{self};
    return bytes_of(text.units + padding_for(text, width, padding));
}

std::string trim(Text self) {
    const Scratch text{self};
    return bytes_of(without_leading_space(without_trailing_space(text.units)));
}

std::string trim_start(Text self) {
    const Scratch text{self};
    return bytes_of(without_leading_space(text.units));
}

std::string trim_end(Text self) {
    const Scratch text{self};
    return bytes_of(without_trailing_space(text.units));
}

std::vector<std::string> split(Text self, char16_t separator) {
    const Scratch text{self};
    std::vector<std::string> pieces;
    for (std::u16string_view rest = text.units;;) {
        const std::size_t end = rest.find(separator);
        pieces.push_back(bytes_of(rest.substr(0, end)));
        if (end == nowhere) return pieces;
        rest.remove_prefix(end + 1);
    }
}

} // namespace tracecmp::unity::string_methods
