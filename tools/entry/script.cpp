// The recorded run of a ported script.
#include "tools/entry/script.hpp"

#include <map>

#include "tools/entry/director.hpp"
#include "tools/entry/state_record.hpp"
#include "tools/record/machine_reader.hpp"
#include "tools/record/stage.hpp"

namespace tracecmp::entry {
namespace {

std::unique_ptr<unity::Scene> scene_for(trace::Style style, awaitable::Frames frames) {
    if (style == trace::Style::lowered) return std::make_unique<lowered::port::Game>();
    if (style == trace::Style::generator) return std::make_unique<generator::port::Game>();
    return std::make_unique<awaitable::port::Game>(frames);
}

class ScriptStage final : public record::Stage {
public:
    explicit ScriptStage(Setup& setup)
        : setup_{&setup}, scene_{scene_for(script_classes().front().style, setup.frames())},
          director_{director_for(setup)}, stage_{scene_->objects().front()->transform()},
          before_{field_values()}, state_{*director_->traced, director_->scripts.front()},
          state_at_start_{state_.changes(object_names())} {
        scene_->skips_finally_on_stop = setup.scenario().skips_finally_on_stop;
        for (const auto& [key, frames] : setup.scenario().presses) {
            for (const int frame : frames) {
                if (frame <= setup.scenario().frame_limit) scene_->keyboard.press(key, frame);
            }
        }
    }

    /// Scripts may refer to each other in a ring, which clearing their fields undoes.
    ~ScriptStage() override {
        for (const auto& script : std::vector(scene_->scripts().begin(), scene_->scripts().end()))
            script->stop_own_coroutines();
        for (const Members& members : director_->scripts) {
            members.arguments->clear();
            for (const Members::Field& field : members.fields) field.clear(field.address);
        }
    }
    ScriptStage(const ScriptStage&) = delete;
    ScriptStage& operator=(const ScriptStage&) = delete;

    engine::Waits& scheduler() override { return scene_->scheduler(); }
    /// add_to() describes the real one.
    [[nodiscard]] const engine::GameObject& object() const override { return unused_; }
    void start_effect() override {}
    void stop(engine::CoroutineId id) override { scene_->stop(id); }
    [[nodiscard]] int first_coroutine() const override { return director_->first_coroutine(); }

    void run_frame(float dt, const std::function<void(engine::Phase)>& scripts) override {
        if (frame() == 0) setup_->guard(scheduler().world);
        scene_->run_frame(dt, [&] {
            director_->direct(frame());
            scripts(engine::Phase::update);
        });
    }

    bool is_running() override {
        return director_->goes_on(frame(), scheduler().running()) ||
               frame() <= scene_->keyboard.last_frame();
    }

    void add_to(trace::Frame& frame) override {
        ObjectNames names = object_names();
        add_objects(names, frame.scene);
        frame.state_at_start = std::exchange(state_at_start_, {});
        frame.state = state_.changes(names);
        const std::vector<trace::Field> now = field_values();
        if (frame.number == 1) frame.script_at_start = before_;
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (!same_value(now[i].value, before_[i].value)) frame.script.push_back(now[i]);
        }
        before_ = now;
    }

    void add_to(trace::Ending& ending) override { ending.left_out = state_.left_out; }

private:
    int frame() { return scheduler().world.time.frame(); }

    [[nodiscard]] std::vector<trace::Field> field_values() const {
        std::vector<trace::Field> values;
        for (const Members::Field& field : director_->scripts.front().fields)
            values.push_back({field.name, record::traced(field.value(field.address))});
        return values;
    }

    /// A second Cube is Cube#2.
    [[nodiscard]] ObjectNames object_names() const {
        ObjectNames names{{stage_->owner(), "self"}};
        std::map<std::string, int> namesakes;
        for (const auto& object : scene_->objects()) {
            if (object->is_stage) continue;
            const std::string name = unity::Text{object->last_name()}.to_utf8();
            const int nth = ++namesakes[name];
            names[object.get()] = nth == 1 ? name : name + '#' + std::to_string(nth);
        }
        return names;
    }

    void add_objects(ObjectNames& names, trace::Scene& scene) {
        for (const auto& object : scene_->objects()) {
            if (object->is_stage) continue;
            scene.objects[names[object.get()]] = state_of(*object->transform(), names);
            if (!object->is_given) scene.made[names[object.get()]];
        }
        trace::ObjectState& own = scene;
        own = state_of(*stage_, names);
        if (stage_->is_destroyed()) own.parent = last_parent_;
        last_parent_ = own.parent;
    }

    static trace::ObjectState state_of(const unity::Transform& transform, ObjectNames& names) {
        const unity::GameObject& object = *transform.owner();
        trace::ObjectState state{transform.placement(), object.shown_color, object.shown_text};
        const unity::Transform* parent = transform.family.parent;
        if (transform.has_changed_parent())
            state.parent = parent != nullptr ? names[parent->owner()] : "(none)";
        return state;
    }

    Setup* setup_;
    std::unique_ptr<unity::Scene> scene_;
    std::unique_ptr<Director> director_;
    unity::Ref<unity::Transform> stage_;
    std::optional<std::string> last_parent_;
    std::vector<trace::Field> before_;
    StateRecord state_;
    std::vector<trace::StateChange> state_at_start_;
    engine::GameObject unused_;
};

std::unique_ptr<process::Run> run_script(Setup& setup) {
    auto stage = std::make_unique<ScriptStage>(setup);
    if (script_classes().front().style != trace::Style::lowered)
        return record::run_stage(std::move(stage), setup.scenario());
    return record::run_stage(std::move(stage), setup.scenario(),
                             record::machine_reader(setup.source(), script_classes().front().name),
                             record::Body::machine);
}

} // namespace

std::map<std::type_index, Members (*)(unity::Counted&)>& described_classes() {
    static std::map<std::type_index, Members (*)(unity::Counted&)> classes;
    return classes;
}

void add_described_class(const std::type_info& type, Members (*describe)(unity::Counted&)) {
    described_classes()[type] = describe;
}

std::vector<ScriptClass>& script_classes() {
    static std::vector<ScriptClass> classes;
    return classes;
}

bool announce(const ScriptClass& script) {
    script_classes().push_back(script);
    static const EntryPoint entry{
        {.function = script.name, .line = script.line, .style = script.style}, run_script};
    return true;
}

} // namespace tracecmp::entry
