#include "coroutines/unity/scene/scene.hpp"

#include <algorithm>
#include <stdexcept>

#include "coroutines/unity/scene/on_load.hpp"

namespace tracecmp::unity {
namespace {

constinit thread_local Scene* current_scene = nullptr;

/// Visits each script by its execution order, and equals in the order of the list. A visit may add
/// scripts, which take their place among those that are still waiting for their turn.
void visit_in_order(engine::EngineVector<Script*>& scripts, const auto& visit) {
    for (std::size_t turn = 0, sorted = 0; turn < scripts.size(); ++turn) {
        for (; sorted < scripts.size(); ++sorted) {
            for (std::size_t at = sorted;
                 at > turn && scripts[at - 1]->execution_order() > scripts[at]->execution_order();
                 --at)
                std::swap(scripts[at - 1], scripts[at]);
        }
        visit(*scripts[turn]);
    }
}

} // namespace

Scene& Scene::current() {
    if (current_scene == nullptr) throw std::logic_error{"a script needs a scene: make a Game"};
    return *current_scene;
}

void Scene::make_current() {
    current_scene = this;
    world_of_this_thread = &scheduler().world;
}

void Scene::run_frame(float dt, const std::function<void()>& after_scripts) {
    using engine::Phase;
    make_current();
    engine::World& world = scheduler().world;
    const auto scripts = [&](Phase phase) {
        if (phase == Phase::fixed_update) {
            send_to_all(&Script::Messages::fixed_update);
        } else if (phase == Phase::update) {
            start_scripts();
            if (world.time.frame() == 1) delayed.invoke_due(); // Those with no delay.
            send_to_all(&Script::Messages::update);
            if (after_scripts) after_scripts();
            world.phase = Phase::after_update;
            delayed.invoke_due();
        } else {
            world.phase = Phase::after_update;
            start_scripts(); // Those that were added or enabled since the top of Update.
            world.phase = Phase::late_update;
            send_to_all(&Script::Messages::late_update);
            delayed.destroy_due();
        }
    };
    run_scheduler(dt, std::cref(scripts));
    delayed.destroy_due(); // What was destroyed at the end of the frame.
}

void Scene::start_scripts() {
    visit_in_order(unstarted_, [](Script& script) { script.refresh(); });
    if (!std::exchange(is_loaded_, true)) AfterSceneLoad::call_all();
    visit_in_order(unstarted_, [](Script& script) { script.start_if_enabled(); });
    std::erase_if(unstarted_, [](const Script* script) {
        return script->has_started() || script->is_destroyed();
    });
}

void Scene::send_to_all(Script::Message Script::Messages::* message) {
    visit_in_order(updating_, [&](Script& script) { script.send_if_running(message); });
}

Ref<GameObject> Scene::add_object(Text name) {
    return objects_.emplace_back(make<GameObject>(name));
}

void Scene::add_script(GameObject& object, const Ref<Script>& script) {
    object.attach(script);
    scripts_.push_back(script);
    unstarted_.push_back(script.get());
    updating_.push_back(script.get());
}

Ref<GameObject> Scene::find_or_make(Text name) {
    for (const Ref<GameObject>& object : objects_) {
        if (object->name() == name) return object;
    }
    Ref<GameObject> made = add_object(name);
    made->is_given = true;
    return made;
}

Ref<UnityObject> Scene::settings_of(std::string_view static_class) {
    const Bookkeeping bookkeeping;
    Ref<UnityObject>& kept = settings_[std::string{static_class}];
    if (!kept) kept = make<UnityObject>(static_class, static_class);
    return kept;
}

void Scene::remove(const GameObject& object) {
    const Bookkeeping bookkeeping;
    lost_names.emplace(object.name().bytes());
    lost_tags.emplace(object.tag().bytes());
    objects_.erase(std::ranges::find(objects_, &object, &Ref<GameObject>::get));
}

void Scene::note_destroyed(const Component& component) {
    const Bookkeeping bookkeeping;
    lost_kinds.insert(component.kind_name());
}

bool Scene::is_stopping() {
    return current_scene != nullptr && current_scene->scheduler().is_stopping();
}

void Scene::tear_down() {
    make_current();
    // NOLINTNEXTLINE(modernize-loop-convert): a finally block may add a script.
    for (std::size_t i = 0; i < scripts_.size(); ++i) scripts_[i]->stop_own_coroutines();
    for (const Ref<GameObject>& object : objects_) object->let_go();
    current_scene = nullptr;
    world_of_this_thread = nullptr;
}

} // namespace tracecmp::unity
