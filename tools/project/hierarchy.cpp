#include "tools/project/hierarchy.hpp"

#include <algorithm>
#include <limits>

#include "tools/support/numbers.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::project {
namespace {

constexpr std::string_view inside_a_model = "it lies inside a model, and those are not read";

} // namespace

std::optional<PlacedObject> PlacedObject::game_object_at(AssetLibrary& library, LinkedFile& file,
                                                         const std::vector<std::string>& instances,
                                                         const std::string& game_object) {
    PlacedObject at{library, file};
    for (const std::string& id : instances) {
        const Instance* instance = at.is_from_model() ? nullptr : at.file_->instance(id);
        if (instance == nullptr) return std::nullopt;
        at = at.inside(*instance);
    }
    return at.with_id(game_object).resolved();
}

std::optional<PlacedObject> PlacedObject::transform() const {
    if (is_from_model()) {
        if (id_ != model_part_with("m_Name")) throw Trouble{"{}", inside_a_model};
        return with_id(model_part_with("m_LocalPosition.x"));
    }
    const std::string id = file_->transform_of(id_);
    return id.empty() ? std::nullopt : std::optional{with_id(id)};
}

Properties PlacedObject::properties() const {
    const AssetObject* own = is_from_model() ? nullptr : file_->find(id_);
    Properties all = own != nullptr ? file_->properties_of(*own) : Properties{};
    for (PlacedObject at = *this; !at.levels_.empty(); at = at.outside()) {
        for (const Override& change : at.levels_.back().instance->overrides_of(at.id_))
            all[change.path] = change.value;
    }
    return all;
}

PlacedObject PlacedObject::game_object() const {
    return with_id(is_from_model() ? model_part_with("m_Name")
                                   : property(properties(), "m_GameObject.fileID"));
}

std::optional<PlacedObject> PlacedObject::parent() const {
    PlacedObject at = with_id(property(properties(), "m_Father.fileID"));
    // The root of an instance is under whatever the instance is under.
    while ((at.id_.empty() || at.id_ == "0") && !at.levels_.empty())
        at = at.outside().with_id(at.levels_.back().instance->parent);
    if (at.id_.empty() || at.id_ == "0") return std::nullopt;

    std::optional<PlacedObject> found = at.resolved();
    if (found && found->is_from_model() &&
        found->id_ != found->model_part_with("m_LocalPosition.x"))
        throw Trouble{"{}", inside_a_model};
    return found;
}

std::vector<PlacedObject> PlacedObject::children() const {
    std::vector<PlacedObject> all;
    const Properties own = properties();
    for (std::size_t i = 0; !is_from_model() && i < size_of_list(own, "m_Children"); ++i) {
        if (auto child = with_id(property(own, item_path("m_Children", i) + ".fileID")).resolved())
            all.push_back(std::move(*child));
    }
    // Each file that has it in an instance can add children.
    for (PlacedObject at = *this; !at.levels_.empty();) {
        at = at.outside();
        std::ranges::move(at.put_under_it(), std::back_inserter(all));
    }
    std::erase_if(all, [](const PlacedObject& child) { return child.game_object().is_removed(); });
    return all;
}

PlacedObject PlacedObject::with_id(std::string id) const {
    PlacedObject other = *this;
    other.id_ = std::move(id);
    return other;
}

PlacedObject PlacedObject::inside(const Instance& instance) const {
    PlacedObject inner = *this;
    inner.levels_.push_back({file_, &instance});
    inner.file_ = library_->with_guid(instance.prefab_guid);
    if (std::ranges::contains(inner.levels_, inner.file_, &Level::file))
        throw Trouble{"a prefab holds an instance of itself"};
    return inner;
}

/// The same object, as the file that has its instance knows it.
PlacedObject PlacedObject::outside() const {
    const auto [file, instance] = levels_.back();
    PlacedObject outer = with_id(file->id_here(*instance, id_));
    outer.levels_.pop_back();
    outer.file_ = file;
    return outer;
}

/// The same object, in the file that has its values.
std::optional<PlacedObject> PlacedObject::resolved() const {
    if (is_from_model()) return *this;
    if (const AssetObject* object = file_->find(id_)) {
        if (!object->is_stripped) return *this;
        const auto [instance_id, inner] = file_->origin_of(*object);
        const Instance* instance = file_->instance(instance_id);
        return instance != nullptr ? inside(*instance).with_id(inner).resolved() : std::nullopt;
    }

    // Only a file further out refers to it, by an id that is made of an instance's and its own.
    for (const AssetObject& object : file_->objects()) {
        if (object.kind != AssetObject::Class::prefab_instance) continue;
        const PlacedObject prefab = inside(*file_->instance(object.id));
        const std::int64_t inner = parse_whole(id_in_instance(object.id, id_)).value_or(0);
        for (const std::int64_t id : {inner, inner | std::numeric_limits<std::int64_t>::min()}) {
            auto found = prefab.with_id(std::to_string(id)).resolved();
            if (found && !prefab.is_from_model()) return found;
        }
    }
    return std::nullopt;
}

std::vector<PlacedObject> PlacedObject::put_under_it() const {
    std::vector<PlacedObject> all;
    for (const AssetObject* object : file_->put_under(id_)) {
        if (object->kind == AssetObject::Class::transform) {
            all.push_back(with_id(object->id));
        } else if (const auto prefab = inside(*file_->instance(object->id));
                   prefab.is_from_model()) {
            all.push_back(prefab.with_id(prefab.model_part_with("m_LocalPosition.x")));
        } else {
            std::ranges::move(prefab.with_id("0").put_under_it(), std::back_inserter(all));
        }
    }
    return all;
}

/// Unity overrides the name and the place of every instance's root, which tells its ids. If other
/// parts have that override too, the root's id is the one that has the most.
std::string PlacedObject::model_part_with(std::string_view path) const {
    std::string best;
    const Instance& instance = *levels_.back().instance;
    for (const auto& [id, changes] : instance.overrides) {
        if (std::ranges::contains(changes, path, &Override::path) &&
            changes.size() > instance.overrides_of(best).size())
            best = id;
    }
    return best;
}

bool PlacedObject::is_removed() const {
    for (PlacedObject at = *this; !at.levels_.empty(); at = at.outside()) {
        if (at.levels_.back().instance->removed.contains(at.id_)) return true;
    }
    return false;
}

} // namespace tracecmp::project
