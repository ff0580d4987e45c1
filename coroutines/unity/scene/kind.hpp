// Unity has a class for each kind of component and asset. Here most of them are only names, and
// one class does the work for all. A port declares those that it uses:
//
//     using AudioSource = ComponentKind<"AudioSource">;
//     using AudioClip = AssetKind<"AudioClip">;
//
//     Ref<AudioSource> source = get_component<AudioSource>();     It points to a Part.
#pragma once

#include <string>
#include <string_view>

#include "coroutines/unity/ref.hpp"

namespace tracecmp::unity {

class Part;
class Transform;
class UnityObject;

template <TypeName name, class Class> struct Kind {
    static constexpr std::string_view kind{name.letters.data()};
};

template <TypeName name, class Class> struct PointeeOf<Kind<name, Class>> {
    using Type = Class;
};

template <TypeName name> using ComponentKind = Kind<name, Part>;
template <TypeName name> using AssetKind = Kind<name, UnityObject>;
using RectTransform = Kind<"RectTransform", Transform>;

/// Whether `kind` is `wanted`, or a class that derives from it.
bool is_kind_of(std::string_view kind, std::string_view wanted);
/// The kind to make when a script asks for this one, which may be only a base.
std::string_view concrete_kind(std::string_view wanted);
/// Whether an object with such a component has a RectTransform.
bool is_ui_kind(std::string_view kind);
/// With its namespace.
std::string full_name_of_kind(std::string_view kind);

} // namespace tracecmp::unity
