// Reads the YAML files of a course. An author writes them by hand, so each error names the file and
// the line, and says what would be right.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tools/trace/source.hpp"

namespace YAML { // NOLINT(readability-identifier-naming): it is yaml-cpp's name.
class Node;
} // namespace YAML

namespace tracecmp::workshop {

/// A key with its value, an item of a list, or a whole file. Each function that reads the value
/// throws Trouble if it is of another kind.
class YamlEntry {
public:
    /// A key that a map may have, and what to do with it.
    struct Key {
        std::string name;
        /// Empty for a key that is read elsewhere.
        std::function<void(const YamlEntry&)> read;
        /// If the map must have it: a line to offer, such as "version: 1".
        std::string needed_as;
    };

    /// The whole file. Throws Trouble if it is no YAML.
    static YamlEntry of_file(const trace::Source& file);

    [[nodiscard]] const std::string& key() const { return key_; }
    /// "course.yaml:3: `title`", with which an error about it begins.
    [[nodiscard]] std::string label() const;
    /// Throws Trouble with its label, and then `complaint`.
    [[noreturn]] void refuse(const std::string& complaint) const;

    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most = INT64_MAX) const;
    /// A number from 0 up to `most`, such as 0.5 or 1/60.
    [[nodiscard]] float number(float most) const;
    /// Which of `choices` its text is, as an index.
    [[nodiscard]] std::size_t choice(const std::vector<std::string>& choices) const;

    /// A single value counts as a list of one.
    [[nodiscard]] std::vector<YamlEntry> items() const;
    /// Of a map whose keys the author chooses.
    [[nodiscard]] std::vector<YamlEntry> entries() const;
    /// Throws Trouble unless it is a map with no other keys than these, and with all that are
    /// needed.
    void check_keys(const std::vector<Key>& keys) const;
    /// After that check. They are read in the order of `keys`, so one may depend on those before
    /// it.
    void read_keys(const std::vector<Key>& keys) const;

private:
    YamlEntry(std::string path, int line, std::string key, const YAML::Node& value);

    std::string path_;
    int line_;
    std::string key_;
    std::shared_ptr<const YAML::Node> value_;
};

} // namespace tracecmp::workshop
