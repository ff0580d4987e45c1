#include "tools/subjects/project/field_settings.hpp"

#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::subjects {
namespace {

using trace::Json;
using Texts = std::vector<std::string>;

/// The host refuses a list with more items than this.
constexpr std::size_t longest_saved_list = 10'000;

struct IntegerType {
    std::size_t bytes = 0;
    bool is_signed = false;
};

/// Null for any other type. An enum has the type of its numbers.
const IntegerType* integer_type(const Json& shape) {
    static const std::map<std::string, IntegerType> types{
        {"Boolean", {1}},     {"Char", {2}},   {"SByte", {1, true}}, {"Byte", {1}},
        {"Int16", {2, true}}, {"UInt16", {2}}, {"Int32", {4, true}}, {"UInt32", {4}},
        {"Int64", {8, true}}, {"UInt64", {8}}};
    const auto found = types.find(shape["type"]);
    return found != types.end() ? &found->second : nullptr;
}

/// For a struct that --set writes as a list of numbers, Unity's keys for those. Null for any other.
const Texts* keys_of_numbers(const Json& shape) {
    static const std::map<std::string, Texts> structs{
        {"Vector2", {"x", "y"}},           {"Vector2Int", {"x", "y"}},
        {"Vector3", {"x", "y", "z"}},      {"Vector3Int", {"x", "y", "z"}},
        {"Vector4", {"x", "y", "z", "w"}}, {"Quaternion", {"x", "y", "z", "w"}},
        {"Color", {"r", "g", "b", "a"}},   {"Rect", {"x", "y", "width", "height"}}};
    const auto found = structs.find(shape["type"]);
    return found != structs.end() ? &found->second : nullptr;
}

std::string joined_with(const Texts& texts, std::string_view separator) {
    return fmt::to_string(fmt::join(texts, separator));
}

/// In each function, `name` is the left side of a --set, and `path` is the same value's in the
/// asset. They throw Trouble for a value of another shape, as when a field's type has changed since
/// the save.
class SettingsWriter {
public:
    explicit SettingsWriter(Properties saved) : saved_{std::move(saved)} {}

    void add_fields(const Json& fields, const std::string& name_prefix,
                    const std::string& path_prefix) {
        for (const Json& field : fields) {
            const Texts keys = field["keys"];
            const auto key = std::ranges::find_if(
                keys, [&](const std::string& it) { return has(path_prefix + it); });
            const std::string name = name_prefix + field["name"].get<std::string>();
            try {
                if (key != keys.end()) add(field["shape"], name, path_prefix + *key);
            } catch (const Trouble& trouble) {
                settings.remarks.push_back(
                    fmt::format("{} is not used, because {}", name, trouble.what()));
            }
        }
    }

    FieldSettings settings;

private:
    void add(const Json& shape, const std::string& name, const std::string& path) {
        const std::string type = shape["type"];
        if (type == "class") add_fields(shape["fields"], name + '.', path + '.');
        if (type == "list") add_list(shape["item"], name, path);
        if (type == "AnimationCurve") add_curve(name, path);
        if (type == "Gradient") add_gradient(name, path);
        if (type == "String") settings.values[name] = scalar(path);
        if (type == "Bounds") {
            settings.values[name + ".center"] = numbers(path + ".m_Center", {"x", "y", "z"}, ",");
            settings.values[name + ".extents"] = numbers(path + ".m_Extent", {"x", "y", "z"}, ",");
        }
        if (type == "reference" && property(saved_, path + ".fileID") == "0")
            settings.unassigned.push_back(name);
        if (const auto text = plain(shape, path)) settings.values[name] = *text;
    }

    /// Empty unless it is a number, a bool, an enum, or a struct of numbers.
    [[nodiscard]] std::optional<std::string> plain(const Json& shape,
                                                   const std::string& path) const {
        const std::string type = shape["type"];
        if (const Texts* keys = keys_of_numbers(shape)) return numbers(path, *keys, ",");
        if (type == "Single" || type == "Double") return number(path);
        if (type == "LayerMask")
            return std::to_string(static_cast<std::int32_t>(whole(path + ".m_Bits")));
        if (type == "Color32") {
            const auto byte = [rgba = static_cast<std::uint32_t>(whole(path + ".rgba"))](
                                  unsigned index) { return (rgba >> (8 * index)) & 0xFFU; };
            return fmt::format("{},{},{},{}", byte(0), byte(1), byte(2), byte(3));
        }
        if (integer_type(shape) == nullptr) return std::nullopt;
        if (type == "Boolean")
            return scalar(path) == "true" || (scalar(path) != "false" && whole(path) != 0)
                       ? "true"
                       : "false";
        const std::string digits = type == "UInt64" ? number(path) : std::to_string(whole(path));
        if (type == "Char") return '(' + digits + ')'; // A lone digit would be read as itself.
        return shape.contains("enum") ? shape["enum"].value(digits, digits) : digits;
    }

    void add_list(const Json& item, const std::string& name, const std::string& path) {
        if (const IntegerType* type = integer_type(item)) unpack(path, *type);
        if (!property(saved_, path).empty()) throw Trouble{"it is not a list there"};
        const std::size_t size = size_of_list(saved_, path);
        if (size > longest_saved_list)
            throw Trouble{"it has more than {} items", grouped(longest_saved_list)};

        // Plain items go on one line. Others are set one by one: objects after their number, and
        // the rest in a list that starts empty and grows.
        const std::string type = item["type"];
        Texts texts;
        for (std::size_t i = 0; i < size; ++i) {
            const std::optional<std::string> text = plain(item, item_path(path, i));
            if (text) texts.push_back(*text);
            if (!text) add(item, fmt::format("{}[{}]", name, i), item_path(path, i));
        }
        const bool is_counted = type == "reference" || type == "class";
        const bool has_commas = keys_of_numbers(item) != nullptr || type == "Color32";
        settings.values[name] =
            is_counted ? std::to_string(size) : joined_with(texts, has_commas ? ";" : ",");
    }

    /// Unity saves a list of integers as one string of hexadecimal bytes, the lowest first.
    void unpack(const std::string& path, IntegerType type) {
        const std::string hex = property(saved_, path);
        if (hex.size() % (2 * type.bytes) != 0 ||
            hex.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
            return;
        const std::size_t size = hex.size() / (2 * type.bytes);
        for (std::size_t i = 0; i < std::min(size, longest_saved_list); ++i) {
            std::uint64_t bits = 0;
            for (std::size_t byte = type.bytes; byte-- > 0;)
                bits = (bits << 8U) |
                       std::stoul(hex.substr(2 * ((i * type.bytes) + byte), 2), nullptr, 16);
            const std::uint64_t sign = std::uint64_t{1} << ((8 * type.bytes) - 1);
            // What an instance has overridden is there already, and stays.
            saved_.try_emplace(item_path(path, i),
                               type.is_signed
                                   ? std::to_string(static_cast<std::int64_t>((bits ^ sign) - sign))
                                   : std::to_string(bits));
        }
        saved_.try_emplace(path + ".Array.size", std::to_string(size));
        saved_.erase(path);
    }

    void add_curve(const std::string& name, const std::string& path) {
        Texts keys;
        bool is_weighted = false;
        for (std::size_t i = 0;
             i < std::min(size_of_list(saved_, path + ".m_Curve"), longest_saved_list); ++i) {
            const std::string key = item_path(path + ".m_Curve", i);
            keys.push_back(numbers(key, {"time", "value", "inSlope", "outSlope"}, ":"));
            is_weighted |= whole(key + ".weightedMode") != 0;
        }
        settings.values[name] = joined_with(keys, ",");
        if (is_weighted)
            settings.remarks.push_back(name +
                                       " has weighted tangents, and their weights are not used");

        // These are not the numbers of C#'s WrapMode. The usual one, which clamps, is 2.
        for (const auto& [key, member] :
             {std::pair{".m_PreInfinity", ".preWrapMode"}, {".m_PostInfinity", ".postWrapMode"}}) {
            if (property(saved_, path + key) == "0") settings.values[name + member] = "PingPong";
            if (property(saved_, path + key) == "1") settings.values[name + member] = "Loop";
        }
    }

    /// Its eight slots each hold a colour and an alpha, whose times are counted apart, from 0 to
    /// 65535.
    void add_gradient(const std::string& name, const std::string& path) {
        Texts keys;
        const auto add_keys = [&](const char* count, char time, const Texts& channels) {
            for (std::int64_t i = 0; i < std::min<std::int64_t>(whole(path + count), 8); ++i) {
                keys.push_back(fmt::format("{}@{}/65535",
                                           numbers(fmt::format("{}.key{}", path, i), channels, ","),
                                           whole(fmt::format("{}.{}time{}", path, time, i))));
            }
        };
        add_keys(".m_NumColorKeys", 'c', {"r", "g", "b"});
        add_keys(".m_NumAlphaKeys", 'a', {"a"});
        settings.values[name] = joined_with(keys, ";");
        if (whole(path + ".m_Mode") == 1) settings.values[name + ".mode"] = "Fixed";
    }

    [[nodiscard]] bool has_parts(const std::string& path) const {
        const auto next = saved_.lower_bound(path + '.');
        return next != saved_.end() && next->first.starts_with(path + '.');
    }

    [[nodiscard]] bool has(const std::string& path) const {
        return saved_.contains(path) || has_parts(path);
    }

    [[nodiscard]] std::string scalar(const std::string& path) const {
        if (has_parts(path)) throw Trouble{"it is not a single value there"};
        return property(saved_, path);
    }

    /// An item that an override has added to a list lacks the parts that are 0.
    [[nodiscard]] std::string number(const std::string& path) const {
        std::string text = has(path) ? scalar(path) : "0";
        if (text.ends_with("Infinity")) return text.starts_with('-') ? "-inf" : "inf";
        if (!parse_double(text)) throw Trouble{"'{}' is not a number", text.substr(0, 40)};
        return text;
    }

    [[nodiscard]] std::int64_t whole(const std::string& path) const {
        const std::string text = number(path);
        if (const auto value = parse_whole(text)) return *value;
        throw Trouble{"{} is not a whole number", text};
    }

    [[nodiscard]] std::string numbers(const std::string& path, const Texts& keys,
                                      std::string_view separator) const {
        if (saved_.contains(path)) throw Trouble{"it has no {} there", listed(keys, "or")};
        Texts parts;
        for (const std::string& key : keys)
            parts.push_back(number(fmt::format("{}.{}", path, key)));
        return joined_with(parts, separator);
    }

    Properties saved_;
};

} // namespace

FieldSettings settings_from(const Properties& saved, const Json& fields) {
    SettingsWriter writer{saved};
    writer.add_fields(fields, "", "");
    return std::move(writer.settings);
}

} // namespace tracecmp::subjects
