// The file that goes around the translated members: its opening, the enums, the classes, and the
// block through which tracecmp runs it.
#pragma once

#include <map>

#include "tools/port/member_code.hpp"

namespace tracecmp::port {

struct Contents {
    TypeId script_class = 0;
    /// The methods that tracecmp may call.
    std::vector<MemberId> entries;
    std::map<MemberId, MemberCode> members;
    /// What runs as the program starts, in order.
    Lines start;
    /// The script's methods that are not among them.
    std::vector<std::string> left_out;
};

/// "camera_shake_generator", for the file and its namespace.
std::string stem_of(const Translation& translation, TypeId script_class);

Lines whole_file(Translation& translation, const Contents& contents);

/// `classes` are all of the user's classes and structs that the port has.
Lines description_of(Translation& translation, const Contents& contents,
                     const std::vector<TypeId>& classes);

} // namespace tracecmp::port
