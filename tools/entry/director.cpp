#include "tools/entry/director.hpp"

#include <algorithm>
#include <set>

#include "tools/entry/handed.hpp"
#include "tools/entry/script.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::entry {
namespace {

using unity::GameObject;
using unity::Ref;
using unity::Scene;

template <class T> T handed_value(const Handed& handed) {
    T value{};
    Given{handed}.read(value);
    return value;
}

/// Does what the host did for the C# script, in the same frames.
class HostDirector final : public Director {
public:
    explicit HostDirector(const std::string& handover)
        : json_(trace::parse_json(handover)), waiting_{json_.at("waiting").get<std::set<int>>()} {
        scripts.resize(1);
        follow_those_of(0);
    }

    void direct(int frame) override { follow_those_of(frame); }
    [[nodiscard]] bool goes_on(int frame, bool has_coroutines) const override {
        return waiting_.contains(frame) ||
               (has_coroutines && json_.value("cut_off_at", 0) != frame);
    }
    [[nodiscard]] int first_coroutine() const override {
        return std::max(json_.value("first", 1), 1);
    }

private:
    void follow_those_of(int frame) {
        const trace::Json& all = json_.at("directions");
        for (; next_ < all.size() && all[next_].at("frame") == frame; ++next_) {
            const Handed direction{all[next_], assets_};
            add_to_scene(direction);
            if (!stage_->is_destroyed() && direction.json.contains("activate"))
                stage_->set_active(true);
            if (!stage_->is_destroyed() && direction.json.contains("method")) call(direction);
        }
    }

    /// Everything is made before anything is filled in, since the fields refer to each other.
    void add_to_scene(const Handed& direction) {
        const unity::Bookkeeping bookkeeping;
        Scene& scene = Scene::current();
        const trace::Json& objects = direction.json.at("objects");
        std::vector<Ref<GameObject>> added;
        for (const trace::Json& object : objects)
            added.push_back(scene.add_object(object.at("name").get<std::string>()));
        for (const trace::Json& kind : direction.json.value("absent", trace::Json::array()))
            scene.absent_kinds.insert(kind.get<std::string>());
        if (!stage_) stage_ = added.front();

        const trace::Json& components = direction.json.at("components");
        std::vector<std::optional<std::size_t>> script_indices;
        for (const trace::Json& component : components) script_indices.push_back(attach(component));

        for (std::size_t i = 0; i < added.size(); ++i) place(*added[i], direction.with(objects[i]));
        for (std::size_t i = 0; i < components.size(); ++i) {
            const Handed component = direction.with(components[i]);
            if (script_indices[i]) scripts[*script_indices[i]].fill(Given{component});
            if (const auto made = Given{component}.object())
                keep_properties(*made, component.at("properties"));
        }
        scripts.front().fill(Given{direction});
    }

    /// Gives a script's index among `scripts`. One whose class the port lacks is left out.
    std::optional<std::size_t> attach(const trace::Json& component) {
        const auto& objects = Scene::current().objects();
        const std::size_t index = component.at("object");
        if (index >= objects.size()) return std::nullopt;
        const Ref<GameObject> object = objects[index];
        const std::string kind = component.at("kind");
        if (!component.contains("script")) {
            object->attach_kind(kind);
            return std::nullopt;
        }
        if (component["script"] == "traced") {
            scripts.front() = script_classes().front().attach(object);
            traced = Scene::current().scripts().back().get();
            return 0;
        }
        const auto known = std::ranges::find_if(script_classes(), [&](const ScriptClass& it) {
            return unity::class_name_of(*it.type) == kind;
        });
        if (known == script_classes().end()) return std::nullopt;
        scripts.push_back(known->attach(object));
        Scene::current().scripts().back()->gets_updates = component.at("updates");
        return scripts.size() - 1;
    }

    static void place(GameObject& object, const Handed& handed) {
        const trace::Json& json = handed.json;
        object.is_stage = json.at("stage");
        object.is_given = json.at("given");
        object.is_active = json.at("active");
        object.shown_color = handed_value<unity::Color>(handed.at("color"));
        object.shown_text = json.at("text");
        keep_properties(object, handed.at("properties"));

        unity::Transform& transform = *object.transform();
        transform.set_local_position(handed_value<unity::Vector3>(handed.at("position")));
        transform.set_local_rotation(handed_value<unity::Quaternion>(handed.at("rotation")));
        transform.set_local_scale(handed_value<unity::Vector3>(handed.at("scale")));
        transform.family.is_parent_settled |= json.at("parent_settled").get<bool>();
        transform.family.are_children_known = json.at("children_known");
        transform.family.are_children_saved = json.at("children_saved");
        for (const trace::Json& index : json.at("children")) {
            const auto child = Scene::current().objects().at(index)->transform();
            child->set_parent(Ref{&transform}, /*keeps_world_position=*/false);
            child->family.first_parent = &transform;
        }
    }

    void call(const Handed& direction) {
        std::vector<Given> arguments;
        const Members::Method* method = nullptr;
        {
            const unity::Bookkeeping bookkeeping;
            for (const trace::Json& argument : direction.json.at("arguments"))
                arguments.emplace_back(direction.with(argument));
            method = &method_named(direction.json.at("method"), arguments.size());
        }
        // A script that was made for an argument has long been awake in the game.
        if (!arguments.empty()) Scene::current().start_scripts();
        const std::string_view name = method->name;
        const bool is_by_name = direction.json.at("by_name");
        unity::log_exception_from([&] { method->call(arguments, is_by_name ? name : ""); });
    }

    trace::Json json_;
    std::set<int> waiting_;
    Assets assets_;
    Ref<GameObject> stage_;
    std::size_t next_ = 0;
};

/// For a port that runs without its script. --set reaches plain values, and --call methods.
class FlagDirector final : public Director {
public:
    explicit FlagDirector(const Setup& setup) : scenario_{&setup.scenario()} {
        const Ref<GameObject> stage = Scene::current().add_object(script_classes().front().name);
        stage->is_stage = stage->is_given = true;
        stage->transform()->set_local_position(setup.start().position);
        stage->transform()->set_local_rotation(setup.start().rotation);
        stage->transform()->set_local_scale(setup.start().scale);
        const Members& members = scripts.emplace_back(script_classes().front().attach(stage));
        traced = Scene::current().scripts().back().get();

        std::set<std::string> parameters;
        for (const trace::Scenario::Call& call : scenario_->calls) {
            const Members::Method& method = method_named(call.method, std::nullopt);
            parameters.insert(method.parameters.begin(), method.parameters.end());
            arguments_for(method);
        }
        for (const auto& [name, text] : scenario_->parameters) {
            const auto field = std::ranges::find(members.fields, name, &Members::Field::name);
            if (field != members.fields.end())
                field->assign(Given{source::Setting{name, text}}, field->address);
            else if (!parameters.contains(name) && !name.starts_with("transform.") &&
                     !scenario_->from.names.contains(name))
                throw Trouble{"--set {0}: it lists no field {0}, and no --call takes one", name};
        }
    }

    void direct(int frame) override {
        for (const trace::Scenario::Call& call : scenario_->calls) {
            if (call.frame != frame || Scene::current().scripts().front()->is_destroyed()) continue;
            method_call(method_named(call.method, std::nullopt));
        }
    }

    [[nodiscard]] bool goes_on(int frame, bool has_coroutines) const override {
        const auto is_to_come = [&](const trace::Scenario::Call& it) { return it.frame > frame; };
        return has_coroutines || scenario_->follows_update ||
               Scene::current().delayed.is_any_pending() ||
               std::ranges::any_of(scenario_->calls, is_to_come);
    }

private:
    void method_call(const Members::Method& method) const {
        try {
            method.call(arguments_for(method), method.name);
        } catch (const Trouble&) {
            throw; // An argument is wrong, which is no fault of the script's.
        } catch (const std::exception& error) {
            unity::current_world().log(error.what(), engine::LogLevel::error);
        }
    }

    // NOLINTNEXTLINE(*-use-nodiscard): it is also called to check that they are all there.
    std::vector<Given> arguments_for(const Members::Method& method) const {
        const unity::Bookkeeping bookkeeping;
        std::vector<Given> arguments;
        for (const std::string& name : method.parameters) {
            if (!scenario_->parameters.contains(name))
                throw Trouble{"{} needs an argument: add --set {}=VALUE", method.name, name};
            arguments.emplace_back(source::Setting{name, scenario_->parameters.at(name)});
        }
        return arguments;
    }

    const trace::Scenario* scenario_;
};

} // namespace

const Members::Method& Director::method_named(const std::string& name,
                                              std::optional<std::size_t> arity) const {
    for (const Members::Method& method : scripts.front().methods) {
        if (method.name == name &&
            arity.value_or(method.parameters.size()) == method.parameters.size())
            return method;
    }
    throw Trouble{"{0} is to be called, but TRACECMP_SCRIPT does not list it: add a line such as "
                  "members.method(\"{0}\", &{1}::{0}, {{the names of its parameters}})",
                  name, script_classes().front().name};
}

std::unique_ptr<Director> director_for(const Setup& setup) {
    if (setup.handover().empty()) return std::make_unique<FlagDirector>(setup);
    return std::make_unique<HostDirector>(setup.handover());
}

} // namespace tracecmp::entry
