// What a C++ port of a Unity script is compiled against. The file ends with a block,
//
//     TRACECMP_SCRIPT(Door) {
//         members.field("speed", self.speed);
//         members.method("Open", &Door::Open, {"delay"});
//     }
//
// which names the class that is traced. A later one names another script of the scene, and
// TRACECMP_CLASS a plain class or struct that a field holds. docs/guides/porting.md is the manual.
#pragma once

#include <concepts>
#include <map>
#include <string>
#include <typeindex>
#include <vector>

#include "coroutines/awaitable/script.hpp"
#include "coroutines/generator/script.hpp"
#include "lowered/runtime/script.hpp"
#include "tools/entry/anatomy.hpp"
#include "tools/entry/setup.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define TRACECMP_DESCRIBER(Class)                                                                  \
    void describe_members([[maybe_unused]] Class& self,                                            \
                          [[maybe_unused]] ::tracecmp::entry::MembersOf<Class>& members)

#define TRACECMP_PASTE(a, b) a##b
#define TRACECMP_NUMBERED(name, number) TRACECMP_PASTE(name, number)

#define TRACECMP_CLASS(Class)                                                                      \
    TRACECMP_DESCRIBER(Class);                                                                     \
    [[maybe_unused]] static const bool TRACECMP_NUMBERED(tracecmp_class_, __COUNTER__) =           \
        ::tracecmp::entry::announce_class<Class>();                                                \
    TRACECMP_DESCRIBER(Class)

#define TRACECMP_SCRIPT(Class)                                                                     \
    TRACECMP_DESCRIBER(Class);                                                                     \
    static const bool TRACECMP_NUMBERED(tracecmp_script_, __COUNTER__) =                           \
        ::tracecmp::entry::announce<Class>(#Class, __LINE__);                                      \
    TRACECMP_CLASS(Class)
// NOLINTEND(bugprone-macro-parentheses)

namespace tracecmp::entry {

/// For each class that the file describes: how to get the members of an object of just that class.
std::map<std::type_index, Members (*)(unity::Counted&)>& described_classes();
void add_described_class(const std::type_info& type, Members (*describe)(unity::Counted&));

/// Adds the class to described_classes(). A struct needs no entry, because its type is always
/// known. It returns true so that it can initialize a static.
template <class Class> bool announce_class() {
    if constexpr (std::derived_from<Class, unity::Counted>) {
        add_described_class(typeid(Class), [](unity::Counted& object) -> Members {
            return MembersOf<Class>{dynamic_cast<Class&>(object)};
        });
    }
    return true;
}

/// A TRACECMP_SCRIPT, without its type.
struct ScriptClass {
    const char* name = "";
    const std::type_info* type = nullptr;
    int line = 0;
    trace::Style style = trace::Style::other;
    /// Puts a new one on the object, in the current scene.
    Members (*attach)(const unity::Ref<unity::GameObject>& object) = nullptr;
};

/// In the order of the file.
std::vector<ScriptClass>& script_classes();

/// The first one becomes the program's entry point. It always gives true.
bool announce(const ScriptClass& script);

template <class Class> bool announce(const char* name, int line) {
    static_assert(std::derived_from<Class, unity::Script>,
                  "TRACECMP_SCRIPT needs a class that derives from MonoBehaviour");
    trace::Style style = trace::Style::lowered;
    if (std::derived_from<Class, generator::port::MonoBehaviour>) style = trace::Style::generator;
    if (std::derived_from<Class, awaitable::port::MonoBehaviour>) style = trace::Style::awaitable;
    return announce({name, &typeid(Class), line, style,
                     [](const unity::Ref<unity::GameObject>& object) -> Members {
                         return MembersOf<Class>{*unity::Scene::current().attach<Class>(object)};
                     }});
}

} // namespace tracecmp::entry
