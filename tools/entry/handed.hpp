// The C# host's handover, as the JSON that docs/internals/host.md describes.
#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include "coroutines/unity/scene/unity_object.hpp"
#include "tools/trace/json.hpp"

namespace tracecmp::entry {

/// By their numbers, the assets that have been made, so that two fields can share one.
using Assets = std::map<int, unity::Ref<unity::UnityObject>>;

/// One part of it. Both of these must outlive it.
struct Handed {
    const trace::Json& json;
    Assets& assets;

    [[nodiscard]] Handed with(const trace::Json& part) const { return {part, assets}; }
    [[nodiscard]] Handed at(const char* key) const { return with(json.at(key)); }
};

/// Sets the properties that the host has listed for one of Unity's own objects.
void keep_properties(unity::UnityObject& object, const Handed& properties);

} // namespace tracecmp::entry
