#include "coroutines/unity/scene/kind.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace tracecmp::unity {
namespace {

using KindPair = std::pair<std::string_view, std::string_view>;

/// Each kind that derives from another, with that other.
constexpr auto base_kinds = std::to_array<KindPair>({
    {"RectTransform", "Transform"},
    {"MeshRenderer", "Renderer"},
    {"SkinnedMeshRenderer", "Renderer"},
    {"SpriteRenderer", "Renderer"},
    {"TrailRenderer", "Renderer"},
    {"LineRenderer", "Renderer"},
    {"Light2D", "Light"},
    {"MaskableGraphic", "Graphic"},
    {"Image", "MaskableGraphic"},
    {"RawImage", "MaskableGraphic"},
    {"Text", "MaskableGraphic"},
    {"TMP_Text", "MaskableGraphic"},
    {"TextMeshPro", "TMP_Text"},
    {"TextMeshProUGUI", "TMP_Text"},
    {"Outline", "Shadow"},
    {"Button", "Selectable"},
    {"Toggle", "Selectable"},
    {"Slider", "Selectable"},
    {"Scrollbar", "Selectable"},
    {"InputField", "Selectable"},
    {"TMP_InputField", "InputField"},
    {"BoxCollider", "Collider"},
    {"SphereCollider", "Collider"},
    {"CapsuleCollider", "Collider"},
    {"MeshCollider", "Collider"},
    {"CharacterController", "Collider"},
    {"BoxCollider2D", "Collider2D"},
    {"CircleCollider2D", "Collider2D"},
    {"CapsuleCollider2D", "Collider2D"},
    {"PolygonCollider2D", "Collider2D"},
    {"EdgeCollider2D", "Collider2D"},
});

constexpr auto concrete_kinds = std::to_array<KindPair>({
    {"Renderer", "MeshRenderer"},
    {"Graphic", "Image"},
    {"MaskableGraphic", "Image"},
    {"TMP_Text", "TextMeshProUGUI"},
    {"Collider", "BoxCollider"},
    {"Collider2D", "BoxCollider2D"},
});

std::string_view look_up_kind(const auto& table, std::string_view kind) {
    const auto* found = std::ranges::find(table, kind, &KindPair::first);
    return found != table.end() ? found->second : "";
}

} // namespace

bool is_kind_of(std::string_view kind, std::string_view wanted) {
    while (!kind.empty() && kind != wanted) kind = look_up_kind(base_kinds, kind);
    return !kind.empty();
}

std::string_view concrete_kind(std::string_view wanted) {
    const std::string_view concrete = look_up_kind(concrete_kinds, wanted);
    return concrete.empty() ? wanted : concrete;
}

bool is_ui_kind(std::string_view kind) {
    return is_kind_of(kind, "Graphic") || is_kind_of(kind, "Selectable") || kind == "Canvas" ||
           kind == "CanvasGroup";
}

std::string full_name_of_kind(std::string_view kind) {
    std::string name_space = "UnityEngine.";
    if (is_ui_kind(kind) && !kind.starts_with("Canvas")) name_space += "UI.";
    if (is_kind_of(kind, "TMP_Text") || kind.starts_with("TMP_")) name_space = "TMPro.";
    return name_space.append(kind);
}

} // namespace tracecmp::unity
