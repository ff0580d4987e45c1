// A value that a ported script is given, for a field or for an argument. As a rule the C# host has
// worked it out, and GivenValues.cs there is the other side. If the port runs alone, it is the text
// of a --set.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "coroutines/unity/unity.hpp"
#include "tools/source/setting.hpp"

namespace tracecmp::entry {

/// A part of the host's JSON. It is only declared here, because a user's file is compiled with this
/// header, on a machine that may have no JSON library.
struct Handed;

class Given {
public:
    explicit Given(const Handed& handed);
    explicit Given(source::Setting typed) : typed_{std::move(typed)} {}

    /// False for a value that cannot be handed over, such as a Dictionary.
    [[nodiscard]] bool is_known() const;
    [[nodiscard]] bool is_null() const;
    /// Whether the inspector made it up, so that it is only for a field that has no value yet.
    [[nodiscard]] bool is_made_up() const;
    /// Whether only some of its items or numbers were set. parts() has those, by their indices.
    [[nodiscard]] bool has_only_parts() const;
    [[nodiscard]] std::vector<std::pair<int, Given>> parts() const;
    /// For a vector or a colour: reads each of those parts into the number at its index.
    void read_parts(std::initializer_list<float*> numbers) const;
    /// Of a plain class: what to fill in if the port has no such object yet.
    [[nodiscard]] Given for_a_new_object() const;

    // For a typed text, each throws Trouble if it is not such a value.

    void read(bool& value) const;
    void read(std::int64_t& value) const;
    void read(float& value) const;
    void read(double& value) const;
    void read(std::string& value) const;
    void read(unity::Vector2& value) const;
    void read(unity::Vector3& value) const;
    void read(unity::Quaternion& value) const;
    void read(unity::Color& value) const;
    void read(unity::Color32& value) const;
    void read(unity::KeyCode& value) const;
    void read(unity::Ref<unity::Curve>& value) const;
    [[nodiscard]] std::vector<Given> items() const;
    /// Of a plain class or a struct.
    [[nodiscard]] std::optional<Given> field(const std::string& name) const;
    /// An object, a component or an asset of the current scene.
    [[nodiscard]] unity::Ref<unity::UnityObject> object() const;
    /// Its text. An event and a callback are given as the name that their calls are logged under.
    [[nodiscard]] std::string text() const;

private:
    [[nodiscard]] const Handed& handed() const;
    [[nodiscard]] std::vector<float> floats() const;

    std::shared_ptr<const Handed> handed_;
    source::Setting typed_;
};

} // namespace tracecmp::entry
