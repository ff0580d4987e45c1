// From the text after --set NAME= to a value: for the catalog's effects and for users' C++ files.
// The C# host reads the same grammar, so one command line serves a script and its port, and
// tests/set_values.json holds both readers to it.
//
// Spaces around a value do not count, unless it is a string. Neither do brackets around numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coroutines/engine/game_object.hpp"

namespace tracecmp::source {

struct Setting {
    std::string name;
    /// std::nullopt if nothing gave it a value.
    std::optional<std::string> text;
};

// Each throws Trouble that shows the flag to add or to mend.

/// bool = "true" | "false" | "1" | "0"
void read(const Setting& setting, bool& value);
/// number = decimal | decimal "/" decimal, where a decimal may end in C#'s "f"
void read(const Setting& setting, float& value);
/// A plain decimal keeps all its digits. Any other number is rounded as a float is.
void read(const Setting& setting, double& value);
void read(const Setting& setting, std::string& value);
/// vector = number "," number ["," number]
void read(const Setting& setting, engine::Vector3& value);
/// rotation = three numbers, which are Euler angles | four, which are its components
void read(const Setting& setting, engine::Quaternion& value);
/// colour = three or four numbers | "#" and 3, 4, 6 or 8 hexadecimal digits | a name
void read(const Setting& setting, engine::Color& value);
std::int64_t read_whole(const Setting& setting, std::int64_t least, std::int64_t most);
/// list = items that are parted by ";", or by "," if no item has commas of its own
std::vector<Setting> read_items(const Setting& setting, bool items_have_commas);

} // namespace tracecmp::source
