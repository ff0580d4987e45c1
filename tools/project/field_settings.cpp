#include "tools/project/field_settings.hpp"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

using trace::Json;
using Texts = std::vector<std::string>;

/// The host refuses a list with more items than this.
constexpr std::size_t longest_saved_list = 10'000;

constexpr std::string_view only_in_part = "only a part of it is saved";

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

/// In each function, `name` is the left side of a --set, and `path` is the same value's in the
/// asset. They throw Trouble for a value of another shape, as when a field's type has changed since
/// the save.
class SettingsWriter {
public:
    SettingsWriter(SavedFields saved, AssetNamer name_asset)
        : saved_{std::move(saved.values)}, only_overridden_{std::move(saved.only_overridden)},
          name_asset_{std::move(name_asset)} {}

    void add_fields(const Json& fields, const std::string& name_prefix,
                    const std::string& path_prefix) {
        for (const Json& field : fields) {
            const std::string name = field["name"];
            try {
                if (has(path_prefix + name))
                    add(field["shape"], name_prefix + name, path_prefix + name);
            } catch (const Trouble& trouble) {
                remark_on(name_prefix + name, trouble);
            }
        }
    }

    FieldSettings settings;

private:
    void remark_on(const std::string& name, const Trouble& trouble) {
        settings.remarks.push_back(fmt::format("{} is not used, because {}", name, trouble.what()));
    }

    void add(const Json& described, const std::string& name, const std::string& path) {
        const Json& shape = unfolded(described, classes_);
        const std::string type = shape["type"];
        if (type == "class") {
            classes_.push_back(&shape);
            add_fields(shape["fields"], name + '.', path + '.');
            classes_.pop_back();
        }
        if (type == "list") add_list(shape["item"], name, path);
        if (type == "AnimationCurve") add_curve(name, path);
        if (type == "Gradient") add_gradient(name, path);
        if (type == "String") settings.values[name] = scalar(path);
        if (type == "Bounds") {
            add_numbers({"x", "y", "z"}, name + ".center", path + ".m_Center");
            add_numbers({"x", "y", "z"}, name + ".extents", path + ".m_Extent");
        }
        if (type == "reference") {
            if (const auto asset = asset_at(shape, name, path)) settings.values[name] = *asset;
        }
        if (const Texts* keys = keys_of_numbers(shape)) {
            add_numbers(*keys, name, path);
        } else if (const auto text = plain(shape, path)) {
            settings.values[name] = *text;
        }
    }

    /// Empty unless it is a ScriptableObject that can be read.
    std::optional<std::string> asset_at(const Json& shape, const std::string& name,
                                        const std::string& path) {
        const std::string id = property(saved_, path + ".fileID");
        if (id == "0") settings.unassigned.push_back(name);
        if (id == "0" || id.empty() || !shape.contains("is_data")) return std::nullopt;
        try {
            return name_asset_(property(saved_, path + ".guid"), id);
        } catch (const Trouble& trouble) {
            remark_on(name, trouble);
            return std::nullopt;
        }
    }

    /// An override may have only some of them, and the others then keep their initializer.
    void add_numbers(const Texts& keys, const std::string& name, const std::string& path) {
        const std::string whole_value = numbers(path, keys, ",");
        const auto is_saved = [&](const std::string& key) { return has(path + '.' + key); };
        if (std::ranges::all_of(keys, is_saved)) {
            settings.values[name] = whole_value;
            return;
        }
        for (const std::string& key : keys | std::views::filter(is_saved))
            settings.values[fmt::format("{}.{}", name, key)] =
                number(fmt::format("{}.{}", path, key));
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
        const std::string size_path = path + ".Array.size";
        const bool is_whole = saved_.contains(path) ||
                              (saved_.contains(size_path) && !only_overridden_.contains(size_path));
        if (const IntegerType* type = integer_type(item); type != nullptr && is_whole)
            unpack(path, *type);
        if (!property(saved_, path).empty()) throw Trouble{"it is not a list there"};
        const std::size_t size = checked_size(path);
        if (!is_whole) {
            add_overridden_items(item, name, path);
            return;
        }

        // Plain items and references go on one line. Others are set one by one: objects after
        // their number, and the rest in a list that starts empty and grows.
        const std::string type = item["type"];
        Texts texts;
        bool has_assets = false;
        for (std::size_t i = 0; i < size; ++i) {
            const std::string item_name = fmt::format("{}[{}]", name, i);
            if (type == "reference") {
                const auto asset = asset_at(item, item_name, item_path(path, i));
                has_assets |= asset.has_value();
                texts.push_back(asset.value_or(item_name));
            } else if (const auto text = plain(item, item_path(path, i))) {
                texts.push_back(*text);
            } else {
                add(item, item_name, item_path(path, i));
            }
        }
        const bool is_counted =
            (type == "reference" && !has_assets) || type == "class" || type == "outer";
        const bool has_commas = keys_of_numbers(item) != nullptr || type == "Color32";
        settings.values[name] =
            is_counted ? std::to_string(size) : joined(texts, has_commas ? ";" : ",");
    }

    /// The prefab lacks the list, so the overrides change the one that its initializer makes.
    void add_overridden_items(const Json& item, const std::string& name, const std::string& path) {
        const bool is_resized = saved_.contains(path + ".Array.size");
        const std::size_t size = is_resized ? size_of_list(saved_, path) : longest_saved_list;
        if (is_resized) settings.values[name + ".Count"] = std::to_string(size);
        for (std::size_t i = 0; i < size; ++i) {
            if (has(item_path(path, i)))
                add(item, fmt::format("{}[{}]", name, i), item_path(path, i));
        }
    }

    [[nodiscard]] std::size_t checked_size(const std::string& list) const {
        const std::size_t size = size_of_list(saved_, list);
        if (size > longest_saved_list)
            throw Trouble{"it has more than {} items", grouped(longest_saved_list)};
        return size;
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
        if (has_parts(path + ".m_Curve") && !has(path + ".m_Curve.Array.size"))
            throw Trouble{"{}", only_in_part};
        Texts keys;
        for (std::size_t i = 0; i < checked_size(path + ".m_Curve"); ++i) {
            const std::string key = item_path(path + ".m_Curve", i);
            Texts parts{"time", "value", "inSlope", "outSlope"};
            if (whole(key + ".weightedMode") != 0)
                parts.insert(parts.end(), {"inWeight", "outWeight", "weightedMode"});
            keys.push_back(numbers(key, parts, ":"));
        }
        if (has(path + ".m_Curve")) settings.values[name] = joined(keys, ",");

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
        if (!has(path + ".m_NumColorKeys") || !has(path + ".m_NumAlphaKeys"))
            throw Trouble{"{}", only_in_part};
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
        settings.values[name] = joined(keys, ";");
        if (whole(path + ".m_Mode") == 1) settings.values[name + ".mode"] = "Fixed";
        if (whole(path + ".m_Mode") == 2) settings.values[name + ".mode"] = "PerceptualBlend";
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
        const auto part = [&](const std::string& key) { return number(path + '.' + key); };
        return joined(mapped(keys, part), separator);
    }

    Properties saved_;
    std::set<std::string> only_overridden_;
    AssetNamer name_asset_;
    /// The shapes of the classes that are being written, outermost first.
    std::vector<const Json*> classes_;
};

} // namespace

void FieldSettings::merge(FieldSettings more) {
    values.merge(more.values);
    append(remarks, more.remarks);
    append(unassigned, more.unassigned);
}

FieldSettings settings_from(const Properties& saved, const std::vector<Overrides>& overrides,
                            const Json& fields, const AssetNamer& name_asset) {
    SettingsWriter writer{overridden(saved, overrides, fields), name_asset};
    writer.add_fields(fields, "", "");
    return std::move(writer.settings);
}

} // namespace tracecmp::project
