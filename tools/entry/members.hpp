// C++ has no reflection. So a port lists the fields and methods that tracecmp may reach, under the
// names that they have in C#. A field in the list is filled in, recorded and compared.
#pragma once

#include <any>
#include <concepts>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "coroutines/unity/plain_value.hpp"
#include "tools/entry/given.hpp"
#include "tools/entry/state_walk.hpp"

namespace tracecmp::entry {

/// Reads `given` as a T. One that C++ has no form for leaves `value` as it is.
template <class T> void assign(const Given& given, T& value);

/// What is no template here is defined in members.cpp, so that no port has to compile it.
struct Members {
    /// How to read and write a field of any type.
    struct Access {
        void* address = nullptr;
        unity::PlainValue (*value)(const void* address) = nullptr;
        StateWalk::Visit (*visit)(const void* address) = nullptr;
        void (*assign)(const Given& given, void* address) = nullptr;
        void (*clear)(void* address) = nullptr;
    };
    struct Field : Access {
        std::string name;
    };

    struct Method {
        std::string name;
        std::vector<std::string> parameters;
        /// A coroutine is started, and under `started_as` if that is not empty.
        std::function<void(const std::vector<Given>& arguments, std::string_view started_as)> call;
    };

    using Arguments = std::map<std::string, StateWalk::Visit>;

    /// A method that a delegate may call.
    struct Handler {
        std::string name;
        std::function<bool(const std::any& method)> is;
    };

    Members();
    Members(const Members& other);
    Members(Members&& other) noexcept;
    Members& operator=(const Members& other);
    Members& operator=(Members&& other) noexcept;
    ~Members();

    template <class T> void field(const char* name, T& member) {
        add_to(fields, name, access_to(member));
    }
    /// `name` begins with that of its class: "Door.opened".
    template <class T> void static_field(const char* name, T& member) {
        add_to(statics, name, access_to(member));
    }
    template <class Pointer> void handler(const char* name, Pointer method) {
        add_handler(name, [method](const std::any& other) {
            const auto* same_type = std::any_cast<Pointer>(&other);
            return same_type != nullptr && *same_type == method;
        });
    }

    /// Assigns each field that `values` has.
    void fill(const Given& values) const;

    std::vector<Field> fields;
    std::vector<Field> statics;
    std::vector<Method> methods;
    std::vector<Handler> handlers;
    /// The lists and objects that `methods` were last called with, by the names of the parameters.
    std::shared_ptr<Arguments> arguments;

protected:
    /// Tells which of the arguments, by its index, is to be watched.
    using Watch = std::function<void(std::size_t index, StateWalk::Visit visit)>;
    using Call = std::function<void(const std::vector<Given>& arguments,
                                    std::string_view started_as, const Watch& watch)>;

    void add_method(const char* name, std::initializer_list<const char*> parameters, Call call);

private:
    static void add_to(std::vector<Field>& list, const char* name, const Access& access);
    void add_handler(const char* name, std::function<bool(const std::any& method)> is);

    template <class T> static Access access_to(T& member);
};

template <class T> Members::Access Members::access_to(T& member) {
    return {static_cast<void*>(&member),
            [](const void* it) { return unity::plain_value(*static_cast<const T*>(it)); },
            [](const void* it) { return visit_of(*static_cast<const T*>(it)); },
            [](const Given& given, void* it) { entry::assign(given, *static_cast<T*>(it)); },
            [](void* it) { *static_cast<T*>(it) = T{}; }};
}

// The usual types of a field are compiled once too.
extern template Members::Access Members::access_to(bool&);
extern template Members::Access Members::access_to(int&);
extern template Members::Access Members::access_to(float&);
extern template Members::Access Members::access_to(unity::Vector3&);
extern template Members::Access Members::access_to(unity::Color&);
extern template Members::Access Members::access_to(unity::Ref<unity::Transform>&);
extern template Members::Access Members::access_to(unity::Ref<unity::GameObject>&);

/// An Array, a List or a Queue.
template <class T>
concept Collection = requires(T items) {
    items.identity();
    items.begin();
};

/// Whether a callee can change what it refers to, and that is no part of the scene.
template <class T>
concept SharedData = Collection<T> || (requires { typename T::Pointee; } &&
                                       !std::derived_from<typename T::Pointee, unity::UnityObject>);

template <class Class> class MembersOf : public Members {
public:
    /// The file's TRACECMP_SCRIPT or TRACECMP_CLASS is describe_members().
    explicit MembersOf(Class& self) : self_{&self} { describe_members(self, *this); }

    template <class Owner, class Result, class... Parameters>
    void method(const char* name, Result (Owner::*function)(Parameters...),
                std::initializer_list<const char*> parameters = {}) {
        add<Parameters...>(name, parameters, [self = self_, function](auto&... all) {
            return (self->*function)(all...);
        });
    }
    template <class Result, class... Parameters>
    void method(const char* name, Result (*function)(Parameters...),
                std::initializer_list<const char*> parameters = {}) {
        add<Parameters...>(name, parameters, function);
    }

private:
    template <class... Parameters>
    void add(const char* name, std::initializer_list<const char*> parameters, auto function) {
        const auto call = [self = self_, function](const std::vector<Given>& given,
                                                   std::string_view started_as,
                                                   const Watch& watch) {
            std::tuple<std::remove_cvref_t<Parameters>...> values;
            std::size_t next = 0;
            [[maybe_unused]] const auto take = [&]<class T>(T& value) {
                const unity::Bookkeeping bookkeeping;
                entry::assign(given.at(next), value);
                if constexpr (SharedData<T>) watch(next, visit_of(value));
                ++next;
            };
            std::apply([&](auto&... each) { (take(each), ...); }, values);
            if constexpr (requires { self->start_coroutine(std::apply(function, values), ""); })
                self->start_coroutine(std::apply(function, values), started_as);
            else
                static_cast<void>(std::apply(function, values));
        };
        add_method(name, parameters, call);
    }

    Class* self_;
};

template <class T>
concept Described = requires(T& self, MembersOf<T>& members) { describe_members(self, members); };

template <class... Parameters>
void assign_callback(const Given& given, unity::Delegate<void(Parameters...)>& callback) {
    callback = [name = given.text()](Parameters... all) { unity::log_call(name, all...); };
}

template <class T> void assign_reference(const Given& given, unity::Ref<T>& value) {
    using Pointee = unity::Ref<T>::Pointee;
    if constexpr (std::derived_from<Pointee, unity::UnityObject>) {
        value = unity::Ref<T>{dynamic_cast<Pointee*>(given.object().get())};
    } else if constexpr (requires { value->event_name; }) {
        if (!value) value = unity::make<T>();
        value->event_name = given.text();
    } else if constexpr (Described<T> && std::default_initializable<T>) {
        const bool is_new = !value;
        if (is_new) value = unity::make<T>();
        MembersOf<T>{*value}.fill(is_new ? given.for_a_new_object() : given);
    }
}

int length_of(const Collection auto& items) {
    if constexpr (requires { items.length(); })
        return items.length();
    else
        return items.count();
}

/// Whether the inspector would leave it alone. That fills a null field, and an empty list.
template <class T> bool has_own_value(const T& value) {
    if constexpr (Collection<T>)
        return value != nullptr && length_of(value) > 0;
    else
        return !std::holds_alternative<std::monostate>(unity::plain_value(value));
}

/// Assigns the items of a list, or the numbers of a vector, that `given` has.
template <class T> void assign_parts(const Given& given, T& value) {
    if constexpr (requires { T::of({}); }) {
        for (const auto& [index, part] : given.parts()) {
            if (value != nullptr && index < length_of(value)) assign(part, value[index]);
        }
    } else if constexpr (std::same_as<T, unity::Vector2>) {
        given.read_parts({&value.x, &value.y});
    } else if constexpr (std::same_as<T, unity::Vector3>) {
        given.read_parts({&value.x, &value.y, &value.z});
    } else if constexpr (std::same_as<T, unity::Quaternion>) {
        given.read_parts({&value.x, &value.y, &value.z, &value.w});
    } else if constexpr (std::same_as<T, unity::Color>) {
        given.read_parts({&value.r, &value.g, &value.b, &value.a});
    }
}

template <class T> void assign(const Given& given, T& value) {
    if (!given.is_known() || (given.is_made_up() && has_own_value(value))) return;
    if (given.is_null()) {
        value = T{};
    } else if (given.has_only_parts()) {
        assign_parts(given, value);
    } else if constexpr (requires { given.read(value); }) {
        given.read(value);
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
        std::int64_t number = 0;
        given.read(number);
        value = static_cast<T>(number);
    } else if constexpr (std::constructible_from<T, unity::Text>) {
        value = T{unity::Text{given.text()}};
    } else if constexpr (requires { T::of({}); }) {
        std::vector<std::remove_cvref_t<decltype(value[0])>> items;
        for (const Given& part : given.items()) {
            std::remove_cvref_t<decltype(value[0])> item{};
            assign(part, item);
            items.push_back(std::move(item));
        }
        value = T::from(items);
    } else if constexpr (requires { assign_reference(given, value); }) {
        assign_reference(given, value);
    } else if constexpr (requires { assign_callback(given, value); }) {
        assign_callback(given, value);
    } else if constexpr (Described<T>) {
        MembersOf<T>{value}.fill(given);
    }
}

// The usual types of an argument are compiled once, in members.cpp.
extern template void assign(const Given&, bool&);
extern template void assign(const Given&, int&);
extern template void assign(const Given&, float&);

} // namespace tracecmp::entry
