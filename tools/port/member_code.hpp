// One of the user's fields or methods as C++, in the parts that go to different places in the file.
#pragma once

#include "tools/port/body_printer.hpp"
#include "tools/port/statics.hpp"

namespace tracecmp::port {

struct MemberCode {
    /// Inside its class.
    Lines declarations;
    /// Of the closures that those name, and that must be declared before the class.
    Lines forward_declarations;
    /// The classes of its closures and state machines, which come after the user's.
    Lines classes;
    Lines definitions;
    /// Of a static field. It comes last in the file, in the order that statics.hpp explains.
    Lines initializer;
};

/// Translating it may take in further members and types.
MemberCode translate_member(Translation& translation, MemberId id, Summaries& summaries,
                            const Statics& statics);

/// What both kinds of method share: their heading, in the class and out of it.
struct Heading {
    std::string result;
    /// The class that it is in.
    std::string owner;
    std::string name;
    /// "static " or "virtual ", and " override".
    std::string before;
    std::string after;
    /// C#'s `readonly`.
    bool is_const = false;
    /// One that C# does not have.
    std::string first_parameter;

    /// Declares the function in `declarations`, and defines it in `definitions`.
    void define(const MethodScope& scope, FunctionId id, const Lines& body, Lines& declarations,
                Lines& definitions) const;
};

/// For a method that is an iterator, or has one as a local function. `heading` is its own, and
/// `written` is its scope before the passes.
void add_machines(const MethodScope& written, Summaries& summaries, const Heading& heading,
                  Comments& comments, MemberCode& code);

} // namespace tracecmp::port
