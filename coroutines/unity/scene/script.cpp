#include "coroutines/unity/scene/script.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <typeindex>

#include <cxxabi.h>

#include "coroutines/unity/scene/game_object.hpp"
#include "coroutines/unity/scene/scene.hpp"

namespace tracecmp::unity {
namespace {

std::map<std::type_index, const char*>& renamed_classes() {
    static std::map<std::type_index, const char*> names;
    return names;
}

} // namespace

Script::Script() : Component{"MonoBehaviour"} {}

Script::~Script() = default;

void Script::stop_coroutine(const char* name) {
    require_alive();
    forget_ended();
    const auto found = std::ranges::find(started_, name, &Started::name);
    if (found != started_.end()) stop_started(found->id);
}

void Script::stop_all_coroutines() {
    require_alive();
    stop_own_coroutines();
}

void Script::stop_own_coroutines() {
    Scene::current().stop_all(coroutines_);
    started_.clear();
}

void Script::stop_started(engine::CoroutineId id) {
    require_alive();
    if (!id) throw NullReferenceException{"StopCoroutine was given null"};
    Scene::current().stop(id);
}

void Script::stop_started(const Ref<Counted>& body) {
    require_alive();
    if (!body) throw NullReferenceException{"StopCoroutine was given null"};
    engine::EngineVector<engine::CoroutineId> matches;
    for (const Started& started : started_) {
        if (started.body == body) matches.push_back(started.id);
    }
    for (const engine::CoroutineId id : matches) Scene::current().stop(id);
}

bool Script::can_start_coroutine() const {
    if (game_object()->active_in_hierarchy() && !is_destroyed()) return true;
    current_world().log("Coroutine could not be started: the game object is inactive",
                        engine::LogLevel::error);
    return false;
}

void Script::note_started(engine::CoroutineId id, std::string_view name, const Ref<Counted>& body) {
    const Bookkeeping bookkeeping;
    if (started_.size() == started_.capacity()) forget_ended();
    if (id) started_.push_back({id, std::string{name}, body});
}

void Script::forget_ended() {
    std::erase_if(started_, [](const Started& started) {
        return !Scene::current().scheduler().is_alive(started.id);
    });
}

void Script::invoke(std::string_view name, Delegate<void()> method, float delay, float period) {
    require_alive();
    Scene::current().delayed.invoke(*this, name, std::move(method), delay, period);
}

void Script::cancel_invoke(std::string_view name) const {
    require_alive();
    Scene::current().delayed.cancel(*this, name);
}

bool Script::is_invoking(std::string_view name) const {
    require_alive();
    return Scene::current().delayed.is_pending(*this, name);
}

void Script::bind_class(const std::type_info& type, Messages messages) {
    const Bookkeeping bookkeeping;
    set_kind_name(class_name_of(type));
    messages_ = messages;
}

void Script::refresh() {
    if (is_destroyed() || !owner()->active_in_hierarchy())
        stop_own_coroutines();
    else if (!std::exchange(is_awake_, true))
        send(messages_.awake);

    const bool is_enabled = !is_destroyed() && is_active_and_enabled();
    if (std::exchange(was_enabled_, is_enabled) != is_enabled)
        send(is_enabled ? messages_.on_enable : messages_.on_disable);
}

void Script::start_if_enabled() {
    if (has_started_ || is_destroyed() || !is_active_and_enabled()) return;
    has_started_ = true;
    send(messages_.start);
}

void Script::send_if_running(Message Messages::* message) {
    if (!gets_updates || messages_.*message == nullptr) return;
    if (has_started_ && !is_destroyed() && is_active_and_enabled()) send(messages_.*message);
}

void Script::on_destroyed() {
    Component::on_destroyed();
    refresh();
    if (is_awake_) send(messages_.on_destroy);
    cancel_invoke();
}

void Script::send(Message message) {
    if (message != nullptr) log_exception_from([&] { message(*this); });
}

void rename_class(const std::type_info& type, const char* name) { renamed_classes()[type] = name; }

std::string class_name_of(const std::type_info& type) {
    if (const auto found = renamed_classes().find(type); found != renamed_classes().end())
        return found->second;
    const std::unique_ptr<char, decltype(&std::free)> full{
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free};
    const std::string_view name = full.get();
    return std::string{name.substr(name.rfind(':') + 1)};
}

} // namespace tracecmp::unity
