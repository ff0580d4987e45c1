#include "tools/project/field_settings.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace tracecmp::project {
namespace {

using trace::Json;

struct CurrentPath {
    std::string path;
    bool was_renamed = false;
    bool is_reference = false;
};

/// Null if there is none. A field's own name comes before any that another field once had.
const Json* field_saved_as(const Json& key, const Json& fields) {
    auto found = std::ranges::find(fields, key, [](const Json& it) { return it["keys"][0]; });
    if (found == fields.end()) {
        found = std::ranges::find_if(
            fields, [&](const Json& field) { return std::ranges::contains(field["keys"], key); });
    }
    return found != fields.end() ? &*found : nullptr;
}

/// Empty if the path leads to no field.
std::optional<CurrentPath> current_path(std::string_view rest, const Json& outermost_fields) {
    constexpr std::string_view item = ".Array.data[";
    CurrentPath current;
    std::vector<const Json*> classes;
    for (const Json* fields = &outermost_fields;;) {
        const std::string_view key = rest.substr(0, rest.find('.'));
        const Json* field = field_saved_as(key, *fields);
        if (field == nullptr) return std::nullopt;
        current.path += (*field)["name"].get<std::string>();
        current.was_renamed |= (*field)["keys"][0] != key;
        rest.remove_prefix(key.size());

        const Json* shape = &(*field)["shape"];
        while (shape->contains("item") && rest.starts_with(item) && rest.contains(']')) {
            current.path += rest.substr(0, rest.find(']') + 1);
            rest.remove_prefix(rest.find(']') + 1);
            shape = &(*shape)["item"];
        }
        shape = &unfolded(*shape, classes);
        if (!shape->contains("fields") || !rest.starts_with('.')) {
            current.is_reference = rest.empty() && (*shape)["type"] == "reference";
            current.path += rest;
            return current;
        }
        classes.push_back(shape);
        fields = &(*shape)["fields"];
        current.path += '.';
        rest.remove_prefix(1);
    }
}

/// Where one file has a value under both names, the new name counts.
Properties under_current_names(const Overrides& changes, const Json& fields) {
    Properties current;
    Properties renamed;
    for (const Override& change : changes) {
        const std::optional<CurrentPath> found = current_path(change.path, fields);
        if (!found) continue;
        Properties& values = found->was_renamed ? renamed : current;
        if (found->is_reference) {
            values[found->path + ".fileID"] = change.object_id;
            values[found->path + ".guid"] = change.object_guid;
        } else {
            values[found->path] = change.value;
        }
    }
    current.merge(renamed);
    return current;
}

} // namespace

const Json& unfolded(const Json& shape, const std::vector<const Json*>& classes) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a shape lives in the host's reply.
    if (shape["type"] != "outer") return shape;
    return **std::ranges::find_if(classes,
                                  [&](const Json* it) { return (*it)["name"] == shape["name"]; });
}

SavedFields overridden(const Properties& saved, const std::vector<Overrides>& overrides,
                       const Json& fields) {
    Overrides own;
    for (const auto& [path, value] : saved) own.push_back({path, value});
    SavedFields result{under_current_names(own, fields)};
    for (const Overrides& of_instance : overrides) {
        for (const auto& [path, value] : under_current_names(of_instance, fields)) {
            if (result.values.insert_or_assign(path, value).second)
                result.only_overridden.insert(path);
        }
    }
    return result;
}

} // namespace tracecmp::project
