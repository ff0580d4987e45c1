#include "tools/record/protocol/throws.hpp"

#include <exception>
#include <map>
#include <typeinfo>

#include <cxxabi.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include "tools/record/protocol/return_addresses.hpp"
#include "tools/record/protocol/watcher.hpp"
#include "tools/record/protocol/watcher_lock.hpp"
#include "tools/support/short_names.hpp"

namespace tracecmp::protocol {
namespace {

constexpr std::size_t most_calls_noted = 64;

/// A destructor may throw and catch while another exception is on its way, so there is a list for
/// each number of exceptions that are under way.
std::vector<Address>& calls_of_throw(int exceptions) {
    thread_local auto* const throws = new std::map<int, std::vector<Address>>;
    return (*throws)[exceptions];
}

} // namespace

const std::vector<Address>& calls_that_threw() {
    return calls_of_throw(std::uncaught_exceptions() + 1);
}

std::string current_exception_text() {
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (type == nullptr) return {};
    std::string name = short_names(demangled(type->name()));
    try {
        throw;
    } catch (const std::exception& error) {
        return fmt::format("{}: {}", name, error.what());
    } catch (...) {
        return name;
    }
}

} // namespace tracecmp::protocol

/// Every throw and rethrow calls this, the standard library's too. Ours is found before libgcc's.
// NOLINTNEXTLINE(*-reserved-identifier, readability-inconsistent-declaration-parameter-name)
extern "C" _Unwind_Reason_Code _Unwind_RaiseException(_Unwind_Exception* exception) {
    using namespace tracecmp::protocol;
    if (active_watcher() != nullptr) {
        const WatcherLock lock;
        std::vector<Address>& calls = calls_of_throw(std::uncaught_exceptions());
        calls.clear();
        find_return_address([&](Address address) {
            calls.push_back(address);
            return calls.size() == most_calls_noted;
        });
    }
    static const auto raise = reinterpret_cast<decltype(&_Unwind_RaiseException)>(
        dlsym(RTLD_NEXT, "_Unwind_RaiseException"));
    return raise(exception);
}

// NOLINTBEGIN(*-reserved-identifier): the linker sends the program's calls of f to __wrap_f.
extern "C" void* __real___cxa_begin_catch(void* exception) noexcept;

extern "C" void* __wrap___cxa_begin_catch(void* exception) noexcept {
    using namespace tracecmp::protocol;
    if (active_watcher() != nullptr) {
        const WatcherLock lock;
        CallStack::of_this_thread().unwound_to(
            tracecmp::inspect::address_of(__builtin_frame_address(0)));
    }
    return __real___cxa_begin_catch(exception);
}
// NOLINTEND(*-reserved-identifier)
