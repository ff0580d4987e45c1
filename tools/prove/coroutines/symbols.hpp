// Finds, in a linked program, the functions whose calls are compared.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/record/calls/log.hpp"
#include "tools/support/short_names.hpp"

namespace tracecmp::prove {

/// One table for every build of a program, so that an index means the same name in each. A function
/// goes by its last two names, as in "Task::await_ready": lowering changes the full name of a
/// lambda, and of all that has one as a template argument.
class CallNames {
public:
    /// `watched` are the author's functions. The members of promises and awaiters are always
    /// watched. `helpers` is the namespace of the lowered program's helpers.
    CallNames(const std::vector<std::filesystem::path>& programs, std::vector<std::string> watched,
              std::string helpers);

    /// Sorted by address. `program` is one of those above.
    [[nodiscard]] const std::vector<calls::Function>&
    functions_of(const std::filesystem::path& program) const;

    std::vector<std::string> names;

private:
    void add_symbol(std::string_view line, std::vector<calls::Function>& functions);
    std::uint32_t index_of(const std::string& name);

    std::vector<std::string> watched_;
    std::string helpers_;
    std::map<std::string, std::uint32_t> indices_;
    /// By symbol. The builds of a program have most of theirs in common.
    std::map<std::string, FunctionName> demangled_;
    std::map<std::filesystem::path, std::vector<calls::Function>> functions_;
};

} // namespace tracecmp::prove
