// C++ has no reflection. So a port lists the fields and methods that tracecmp may reach, under the
// names that they have in C#. A field in the list is filled in, recorded and compared.
#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "coroutines/unity/plain_value.hpp"
#include "tools/entry/given.hpp"

namespace tracecmp::entry {

/// Reads `given` as a T. One that C++ has no form for leaves `value` as it is.
template <class T> void assign(const Given& given, T& value);

struct Members {
    /// A field of any type.
    struct Field {
        std::string name;
        void* address = nullptr;
        unity::PlainValue (*value)(const void* address) = nullptr;
        void (*assign)(const Given& given, void* address) = nullptr;
        void (*clear)(void* address) = nullptr;
    };

    struct Method {
        std::string name;
        std::vector<std::string> parameters;
        /// A coroutine is started, and under `started_as` if that is not empty.
        std::function<void(const std::vector<Given>& arguments, std::string_view started_as)> call;
    };

    template <class T> void field(const char* name, T& member) {
        fields.push_back(
            {name, static_cast<void*>(&member),
             [](const void* it) { return unity::plain_value(*static_cast<const T*>(it)); },
             [](const Given& given, void* it) { entry::assign(given, *static_cast<T*>(it)); },
             [](void* it) { *static_cast<T*>(it) = T{}; }});
    }

    /// Assigns each field that `values` has.
    void fill(const Given& values) const;

    std::vector<Field> fields;
    std::vector<Method> methods;
};

template <class Class> class MembersOf : public Members {
public:
    /// The file's TRACECMP_SCRIPT or TRACECMP_CLASS is describe_members().
    explicit MembersOf(Class& self) : self_{&self} { describe_members(self, *this); }

    template <class Owner, class Result, class... Parameters>
    void method(const char* name, Result (Owner::*function)(Parameters...),
                std::vector<std::string> parameters = {}) {
        add<Parameters...>(name, std::move(parameters), [self = self_, function](auto&... all) {
            return (self->*function)(all...);
        });
    }
    template <class Result, class... Parameters>
    void method(const char* name, Result (*function)(Parameters...),
                std::vector<std::string> parameters = {}) {
        add<Parameters...>(name, std::move(parameters), function);
    }

private:
    template <class... Parameters>
    void add(const char* name, std::vector<std::string> parameters, auto function) {
        const auto call = [self = self_, function](const std::vector<Given>& given,
                                                   std::string_view started_as) {
            std::tuple<std::remove_cvref_t<Parameters>...> arguments;
            [[maybe_unused]] std::size_t next = 0;
            std::apply(
                [&](auto&... each) {
                    const unity::Bookkeeping bookkeeping;
                    (entry::assign(given.at(next++), each), ...);
                },
                arguments);
            if constexpr (requires { self->start_coroutine(std::apply(function, arguments), ""); })
                self->start_coroutine(std::apply(function, arguments), started_as);
            else
                static_cast<void>(std::apply(function, arguments));
        };
        methods.push_back({name, std::move(parameters), call});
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
        value = unity::make<T>();
        value->event_name = given.text();
    } else if constexpr (Described<T> && std::default_initializable<T>) {
        value = unity::make<T>();
        MembersOf<T>{*value}.fill(given);
    }
}

template <class T> void assign(const Given& given, T& value) {
    if (!given.is_known()) return;
    if (given.is_null()) {
        value = T{};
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

inline void Members::fill(const Given& values) const {
    for (const Field& each : fields) {
        if (const std::optional<Given> given = values.field(each.name))
            each.assign(*given, each.address);
    }
}

} // namespace tracecmp::entry
