#include "tools/port/names.hpp"

#include "tools/support/names.hpp"

namespace tracecmp::port {
namespace {

constexpr std::string_view macros =
    " BUFSIZ CHAR_BIT CHAR_MAX CHAR_MIN EOF EXIT_FAILURE EXIT_SUCCESS HUGE_VAL"
    " INFINITY INT_MAX INT_MIN LINE_MAX LONG_MAX LONG_MIN MAXFLOAT MAX_INPUT M_E M_PI NAME_MAX NAN"
    " NULL PATH_MAX RAND_MAX SIZE_MAX TIME_UTC alloca offsetof stderr stdin stdout ";

/// What the generated code names without saying whose it is.
constexpr std::string_view library_names =
    " Action Array AssetKind AsyncOperation Children ComponentKind Counted Curve Debug Delegate"
    " DisplayClass EnumerableMachine Exception Fields Finally Game IEnumerable IEnumerator"
    " IEnumeratorOf Ignored Input Members Object Part Random Ref Scene Script Sequence Shared"
    " StateMachine String Task Time UnityObject Unsimulated Wait Walk YieldInstruction"
    " as_long_as as_rect box cached case_of character describe_members destroy destroy_immediate"
    " dispose divide dont_destroy_on_load end_of_frame enum_text find_all_with_tag find_object"
    " find_object_of_type find_objects_of_type find_with_tag fixed_update formatted id_of_name"
    " instantiate is_alive is_same log_call main_camera make mathf name_of_id next_frame"
    " realtime_seconds remainder_of seconds settings std to_text until wait_for ";

/// The members that a script inherits, and that the generated code or the engine calls.
constexpr std::string_view inherited_names =
    " cancel_invoke csharp_type enabled game_object get_component invoke is_active_and_enabled"
    " is_invoking kind last_name let_go log_name on_destroyed owner purpose refresh release retain"
    " set_enabled set_name start_coroutine stop_all_coroutines stop_coroutine transform ";

} // namespace

bool is_reserved(std::string_view name) {
    const std::string word = ' ' + std::string{name} + ' ';
    return is_cpp_keyword(name) || macros.contains(word) || library_names.contains(word) ||
           inherited_names.contains(word);
}

bool is_message(std::string_view name) {
    constexpr std::string_view messages =
        " Awake OnEnable Start FixedUpdate Update LateUpdate OnDisable OnDestroy ";
    return messages.contains(' ' + std::string{name} + ' ');
}

std::string enumerator_name(const std::string& name) {
    return is_cpp_keyword(name) || macros.contains(' ' + name + ' ') ? name + '_' : name;
}

std::string take_name(const std::string& wanted, std::set<std::string>& taken) {
    std::string name = wanted;
    for (int number = 2; !taken.insert(name).second; ++number)
        name = wanted + std::to_string(number);
    return name;
}

} // namespace tracecmp::port
