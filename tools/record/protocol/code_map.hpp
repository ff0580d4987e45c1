// Where in the source each instruction of the watched program is, and whose code that is.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/record/protocol/known_functions.hpp"
#include "tools/record/protocol/source_files.hpp"
#include "tools/trace/layout.hpp"

namespace tracecmp::protocol {

/// A place in a function. One that is not known has line 0.
struct Site {
    const SourceFile* file = nullptr;
    source::Position position;
    /// See title_of().
    std::string function;
    bool is_in_coroutine = false;
    /// Set if the compiler has lost the call's place. Then `position` is the next one, which suits
    /// a call in the operand of a co_await. This has the one before, which suits a destructor.
    std::shared_ptr<const Site> of_destructor;

    [[nodiscard]] const Site& for_destructor() const {
        return of_destructor ? *of_destructor : *this;
    }
    [[nodiscard]] int line() const { return position.line; }
    [[nodiscard]] std::string file_name() const { return file != nullptr ? file->name : ""; }
    [[nodiscard]] bool is_own() const { return file != nullptr && file->is_own; }
    /// "line 12", or in another file "task.hpp:12".
    [[nodiscard]] std::string text() const;
    void name_as_caller_of(trace::Event& event) const;
    /// The same in another line of its file.
    [[nodiscard]] Site at_line(int other) const { return {file, {other}, function}; }
};

class CodeMap {
public:
    explicit CodeMap(trace::Json request) : files{std::move(request)} {}

    SourceFiles files;

    // Any thread may ask these at any time.

    /// Null for a function that is not watched.
    [[nodiscard]] const KnownFunction* function_starting_at(Address start) const;
    [[nodiscard]] const auto& known_functions() const { return known_; }
    /// Null if it has no debug information.
    [[nodiscard]] const inspect::Function* function_around(Address instruction) const;

    // The rest is for one thread at a time.

    /// That of the call that returns to `return_address`.
    const Site& site_of(Address return_address);
    /// The innermost function that has led to the call that returns to `return_address`, and that
    /// is the user's or a coroutine. That call must still be under way on this thread.
    const Site& caller_at(Address return_address);
    /// The same for the call that this thread is making.
    const Site& current_site();
    /// The same among return addresses that were noted earlier, innermost first.
    const Site& caller_among(const std::vector<Address>& return_addresses);

    /// Where the function around an instruction begins, and where it ends.
    Site heading_of(Address instruction);
    Site end_of(Address instruction);
    /// The body of the function around an instruction. Null if its text is not known.
    const source::Body* body_of(Address instruction);

    /// Where the linker has put a second definition of the symbol that is `in_use`, or 0.
    [[nodiscard]] Address other_definition(std::string_view symbol, Address in_use) const;

    /// The frame layout of each coroutine in the program, without its padding.
    [[nodiscard]] std::vector<trace::Layout> layouts(bool with_libraries);

private:
    bool may_be_caller(Address return_address);

    std::vector<inspect::Function> functions_ = functions_of_program();
    std::unordered_map<Address, KnownFunction> known_ = known_among(functions_);
    std::unordered_map<Address, Site> sites_;
    std::unordered_map<const inspect::Function*, const source::Body*> bodies_;
};

} // namespace tracecmp::protocol
