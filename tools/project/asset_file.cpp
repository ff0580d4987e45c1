#include "tools/project/asset_file.hpp"

#include <algorithm>
#include <bit>

#include <unistd.h>
#include <yaml-cpp/yaml.h>

#include "tools/source/user_file.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

constexpr std::size_t most_asset_mebibytes = 256;
constexpr std::string_view object_mark = "--- !u!";

/// By Unity's class ids.
AssetObject::Class class_with_id(std::string_view id) {
    using enum AssetObject::Class;
    if (id == "1") return game_object;
    if (id == "4" || id == "224") return transform; // The second is a RectTransform.
    if (id == "114") return script;
    return id == "1001" ? prefab_instance : other;
}

/// For the escapes \_ and \N, yaml-cpp 0.8 gives only the second byte of their UTF-8.
std::string mended(std::string_view scalar) {
    std::string text;
    int bytes_to_come = 0;
    for (const char byte : scalar) {
        if (bytes_to_come == 0 && (byte == '\xA0' || byte == '\x85')) text += '\xC2';
        const int length = std::countl_one(static_cast<unsigned char>(byte));
        bytes_to_come = std::max(length > 1 ? length - 1 : bytes_to_come - 1, 0);
        text += byte;
    }
    return text;
}

/// Unity writes no aliases, but a file that has some could unfold without end.
class Flattener {
public:
    explicit Flattener(std::string_view yaml) : yaml_{yaml}, nodes_left_{yaml.size()} {}

    void add(const YAML::Node& node, const std::string& path) {
        if (nodes_left_-- == 0 || path.size() > longest_path)
            throw Trouble{"has an object that is nested too deeply, or refers to itself"};
        if (node.IsMap()) {
            for (const auto& entry : node)
                add(entry.second,
                    path.empty() ? entry.first.Scalar() : path + '.' + entry.first.Scalar());
        } else if (node.IsSequence()) {
            std::size_t size = 0;
            for (const YAML::Node& item : node) add(item, item_path(path, size++));
            properties[path + ".Array.size"] = std::to_string(size);
        } else {
            properties[path] = node.IsNull() ? spelling_of_null(node) : mended(node.Scalar());
        }
    }

    Properties properties;

private:
    static constexpr std::size_t longest_path = 2000;

    /// To Unity, `Null` and `~` are text like any other.
    [[nodiscard]] std::string spelling_of_null(const YAML::Node& node) const {
        const std::string_view rest =
            yaml_.substr(std::min(yaml_.size(), static_cast<std::size_t>(node.Mark().pos)));
        const std::string word{rest.substr(0, rest.find('\n'))};
        return word == "~" || word == "null" || word == "Null" || word == "NULL" ? word : "";
    }

    std::string_view yaml_;
    std::size_t nodes_left_;
};

} // namespace

std::string property(const Properties& properties, const std::string& path) {
    const auto found = properties.find(path);
    return found != properties.end() ? found->second : "";
}

std::string either(const Properties& properties, const std::string& path,
                   const std::string& older) {
    return property(properties, properties.contains(path) ? path : older);
}

std::string item_path(const std::string& list, std::size_t index) {
    return fmt::format("{}.Array.data[{}]", list, index);
}

std::size_t size_of_list(const Properties& properties, const std::string& list) {
    const std::int64_t size = parse_whole(property(properties, list + ".Array.size")).value_or(0);
    return static_cast<std::size_t>(std::max<std::int64_t>(size, 0));
}

AssetFile::AssetFile(const std::filesystem::path& path) {
    std::error_code error;
    if (file_size(path, error) > most_asset_mebibytes << 20U || access(path.c_str(), R_OK) != 0)
        throw Trouble{"cannot be opened, or is larger than {} MiB", most_asset_mebibytes};
    try {
        text_ = source::read_source(path, most_asset_mebibytes).text;
    } catch (const Trouble&) {
        throw Trouble{"{}", binary_asset};
    }

    const std::string_view text = text_;
    const std::string next_mark = fmt::format("\n{}", object_mark);
    for (std::size_t at = text.find(object_mark); at < text.size();) {
        const std::size_t end = std::min(text.find(next_mark, at), text.size() - 1) + 1;
        const std::size_t body = std::min(text.find('\n', at), end);
        const std::vector<std::string_view> words =
            split_list(text.substr(0, body).substr(at + object_mark.size()), ' ');
        if (words.size() >= 2) {
            objects_.push_back({class_with_id(words[0]), std::string{trimmed(words[1], "&")},
                                std::ranges::contains(words, "stripped"),
                                text.substr(body, end - body), body});
        }
        at = end;
    }
    if (objects_.empty()) throw Trouble{"is malformed: it has none of Unity's objects"};
}

Properties AssetFile::properties_of(const AssetObject& object) const {
    const auto malformed = [&](int lines_down, std::string_view why) {
        const auto line = std::ranges::count(text_.substr(0, object.offset), '\n') + 1 + lines_down;
        return Trouble{"is malformed in line {}: {}", line, why};
    };
    try {
        // A document is a map with one key, the name of the object's class.
        const YAML::Node document = YAML::Load(std::string{object.yaml});
        if (!document.IsMap() || document.size() != 1 || !document.begin()->second.IsMap())
            throw malformed(0, "what follows is not one object");
        Flattener flattener{object.yaml};
        flattener.add(document.begin()->second, "");
        return std::move(flattener.properties);
    } catch (const YAML::Exception& error) {
        throw malformed(std::max(error.mark.line, 0), error.msg);
    }
}

std::vector<std::string_view> guids_in(std::string_view yaml) {
    constexpr std::string_view key = "guid:";
    std::vector<std::string_view> guids;
    for (std::size_t at = yaml.find(key); at != std::string_view::npos;
         at = yaml.find(key, at + 1)) {
        const std::string_view rest = trimmed(yaml.substr(at + key.size(), 80), " \n'\"");
        guids.push_back(rest.substr(0, rest.find_first_of(" \n,}'\"")));
    }
    return guids;
}

std::string guid_of(const std::filesystem::path& file) {
    try {
        const std::string meta = source::read_source(file.native() + ".meta").text;
        const std::vector<std::string_view> guids = guids_in(meta);
        return guids.empty() ? "" : std::string{guids.front()};
    } catch (const Trouble&) {
        return "";
    }
}

} // namespace tracecmp::project
