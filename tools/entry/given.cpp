#include "tools/entry/given.hpp"

#include <cstdlib>
#include <limits>

#include "tools/entry/handed.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::entry {
namespace {

using unity::Ref;
using unity::UnityObject;

const char* number_in(const Handed& handed) {
    return handed.json.at("number").get_ref<const std::string&>().c_str();
}

/// Null if the port has fewer objects, and so has diverged already.
Ref<unity::GameObject> object_at(std::size_t index) {
    const auto& objects = unity::Scene::current().objects();
    return index < objects.size() ? objects[index] : nullptr;
}

Ref<UnityObject> asset_in(const Handed& handed) {
    const trace::Json& json = handed.json;
    Ref<UnityObject>& asset = handed.assets[json.at("asset")];
    if (asset || !json.contains("kind")) return asset;
    const std::string kind = json["kind"];
    const std::string name = json["name"];
    if (kind == "Material") {
        const auto material = unity::make<unity::Material>(name);
        for (const trace::Json& index : json["shown_on"])
            material->shown_on.push_back(object_at(index));
        asset = material;
    } else {
        asset = unity::make<UnityObject>(kind, name);
    }
    keep_properties(*asset, handed.at("properties"));
    return asset;
}

} // namespace

Given::Given(const Handed& handed) : handed_{std::make_shared<Handed>(handed)} {}

bool Given::is_known() const { return !handed_ || !handed_->json.empty(); }
bool Given::is_null() const { return handed_ && handed_->json.contains("null"); }
bool Given::is_made_up() const { return handed_ && handed_->json.contains("if_unset"); }
bool Given::has_only_parts() const { return handed_ && handed_->json.contains("parts"); }

std::vector<std::pair<int, Given>> Given::parts() const {
    std::vector<std::pair<int, Given>> all;
    for (const auto& [index, part] : handed().json.at("parts").items())
        all.emplace_back(std::stoi(index), Given{handed_->with(part)});
    return all;
}

void Given::read_parts(std::initializer_list<float*> numbers) const {
    const std::vector<float*> by_index{numbers};
    for (const auto& [index, part] : parts())
        part.read(*by_index.at(static_cast<std::size_t>(index)));
}

Given Given::for_a_new_object() const {
    return handed().json.contains("if_new") ? Given{handed_->at("if_new")} : *this;
}

void Given::read(bool& value) const {
    if (handed_)
        value = number_in(*handed_) != std::string_view{"0"};
    else
        source::read(typed_, value);
}

void Given::read(std::int64_t& value) const {
    using Limits = std::numeric_limits<std::int64_t>;
    value = handed_ ? std::strtoll(number_in(*handed_), nullptr, 10)
                    : source::read_whole(typed_, Limits::min(), Limits::max());
}

void Given::read(float& value) const {
    if (handed_)
        value = std::strtof(number_in(*handed_), nullptr);
    else
        source::read(typed_, value);
}

void Given::read(double& value) const {
    if (handed_)
        value = std::strtod(number_in(*handed_), nullptr);
    else
        source::read(typed_, value);
}

void Given::read(std::string& value) const { value = text(); }

void Given::read(unity::Vector2& value) const {
    unity::Vector3 whole;
    read(whole);
    value = unity::Vector2{whole};
}

void Given::read(unity::Vector3& value) const {
    if (const std::vector<float> parts = floats(); handed_)
        value = {parts[0], parts[1], parts[2]};
    else
        source::read(typed_, value);
}

void Given::read(unity::Quaternion& value) const {
    if (const std::vector<float> parts = floats(); handed_)
        value = {parts[0], parts[1], parts[2], parts[3]};
    else
        source::read(typed_, value);
}

void Given::read(unity::Color& value) const {
    if (const std::vector<float> parts = floats(); handed_)
        value = {parts[0], parts[1], parts[2], parts[3]};
    else
        source::read(typed_, value);
}

void Given::read(unity::Color32& value) const {
    unity::Color color;
    read(color);
    value = unity::Color32{handed_ ? color / 255.0f : color};
}

void Given::read(unity::KeyCode& value) const { value = unity::KeyCode{text()}; }

void Given::read(Ref<unity::Curve>& value) const {
    static_cast<void>(handed());
    const std::vector<Given> keys_and_modes = items();
    const auto wrap_mode = [](const Given& mode) {
        std::int64_t number = 0;
        mode.read(number);
        return static_cast<unity::WrapMode>(number);
    };
    value = unity::make<unity::Curve>();
    for (const Given& key : keys_and_modes[0].items()) {
        const std::vector<float> n = key.floats();
        value->add_key(
            {n[0], n[1], n[2], n[3], n[4], n[5], static_cast<unity::WeightedMode>(n[6])});
    }
    value->pre_wrap_mode = wrap_mode(keys_and_modes[1]);
    value->post_wrap_mode = wrap_mode(keys_and_modes[2]);
}

std::vector<Given> Given::items() const {
    std::vector<Given> all;
    if (handed_) {
        for (const trace::Json& item : handed_->json.at("items"))
            all.emplace_back(handed_->with(item));
    } else {
        for (source::Setting& item : read_items(typed_, typed_.text->contains(';')))
            all.emplace_back(std::move(item));
    }
    return all;
}

std::optional<Given> Given::field(const std::string& name) const {
    const trace::Json& json = handed().json;
    if (!json.contains("fields") || !json["fields"].contains(name)) return std::nullopt;
    return Given{handed_->with(json["fields"][name])};
}

Ref<UnityObject> Given::object() const {
    const trace::Json& json = handed().json;
    if (json.contains("asset")) return asset_in(*handed_);
    const Ref<unity::GameObject> owner = object_at(json.at("object"));
    if (!owner || !json.contains("kind")) return owner;
    const std::string kind = json["kind"];
    if (unity::is_kind_of(kind, "Transform")) return owner->transform();
    for (const Ref<unity::Component>& component : owner->components()) {
        if (component->kind_name() == kind) return component;
    }
    return nullptr;
}

std::string Given::text() const {
    return handed_ ? handed_->json.at("text").get<std::string>() : *typed_.text;
}

const Handed& Given::handed() const {
    if (!handed_) throw Trouble{"--set {}: to set that, name the port's .cs file too", typed_.name};
    return *handed_;
}

/// As many as a keyframe has, with zeros for those that it lacks.
std::vector<float> Given::floats() const {
    std::vector<float> parts(7);
    if (!handed_) return parts;
    for (std::size_t i = 0; const Given& item : items()) item.read(parts.at(i++));
    return parts;
}

void keep_properties(UnityObject& object, const Handed& properties) {
    for (const auto& [name, json] : properties.json.items()) {
        const Given value{properties.with(json)};
        auto* part = dynamic_cast<unity::Part*>(&object);
        if (json.contains("number")) {
            // The text is a float's, unless it is a whole number's.
            const double number = std::strtod(number_in(properties.with(json)), nullptr);
            object.keep(name, number == std::trunc(number) ? number : static_cast<float>(number));
        } else if (json.contains("text")) {
            object.keep(name, value.text());
        } else if (json.contains("items") && json["items"][0].contains("number")) {
            unity::Color parts;
            value.read(parts);
            object.keep(name, parts);
        } else if (name == "material" && part != nullptr) {
            const Ref material{dynamic_cast<unity::Material*>(value.object().get())};
            if (json.value("own_copy", false)) material->own_copy_of = part;
            std::erase(material->shown_on, part->game_object());
            part->use_material(material);
        } else if (json.contains("asset") || json.contains("object")) {
            object.keep(name, value.object());
        }
    }
}

} // namespace tracecmp::entry
