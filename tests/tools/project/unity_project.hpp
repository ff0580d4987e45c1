// A Unity project for a test to fill, and the pieces of Unity's YAML.
#pragma once

#include <string>

#include <fmt/format.h>

#include "tests/support/script.hpp"

namespace tracecmp::testing {

inline constexpr std::string_view script_guid = "0123456789abcdef0123456789abcdef";

/// A game object with the id `id`, and on it Script with the next id. `values` are lines of YAML.
inline std::string object_yaml(int id, std::string_view name, std::string_view values) {
    std::string indented;
    for (const char letter : values) indented += letter == '\n' ? "\n  " : std::string{letter};
    return fmt::format("--- !u!1 &{0}\nGameObject:\n  m_Name: {2}\n"
                       "--- !u!114 &{1}\nMonoBehaviour:\n  m_GameObject: {{fileID: {0}}}\n"
                       "  m_Script: {{fileID: 11500000, guid: {3}, type: 3}}\n  {4}\n",
                       id, id + 1, name, script_guid, indented);
}

struct Override {
    int target = 0;
    std::string path;
    std::string value;
};

inline std::string instance_yaml(int id, std::string_view prefab_guid,
                                 const std::vector<Override>& overrides,
                                 std::string_view removed = "") {
    std::string text = fmt::format(
        "--- !u!1001 &{}\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n", id);
    for (const auto& [target, path, value] : overrides) {
        text += fmt::format(
            "    - target: {{fileID: {}, guid: {},\n        type: 3}}\n      propertyPath: {}\n"
            "      value: {}\n      objectReference: {{fileID: 0}}\n",
            target, prefab_guid, path, value);
    }
    return text + fmt::format("    m_RemovedComponents: [{}]\n  m_SourcePrefab: {{fileID: "
                              "100100000, guid: {}, type: 3}}\n",
                              removed, prefab_guid);
}

class UnityProject : public Folder {
public:
    /// Assets/Script.cs, with those members.
    explicit UnityProject(const std::string& members = "") {
        write("Assets/Script.cs", script(members));
        write("Assets/Script.cs.meta",
              fmt::format("fileFormatVersion: 2\nguid: {}\n", script_guid));
    }

    void add_code(const std::string& name, const std::string& code) const {
        write("Assets/" + name, "using System.Collections; using UnityEngine; " + code);
    }

    void add_asset(const std::string& name, const std::string& objects,
                   std::string_view guid = "") const {
        write("Assets/" + name, "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + objects);
        if (!guid.empty()) write("Assets/" + name + ".meta", fmt::format("guid: {}\n", guid));
    }

    /// Runs the script, and prints JSON.
    [[nodiscard]] Ran run(Words flags = {}) const {
        needs_csharp();
        flags.insert(flags.begin(), {"Assets/Script.cs", "--format", "json"});
        return tracecmp(flags);
    }
};

} // namespace tracecmp::testing
