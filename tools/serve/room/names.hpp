// The name that an attendee gives, and the name of their folder.
#pragma once

#include <string>
#include <string_view>

namespace tracecmp::serve {

/// Without white space at its ends. Throws a Refusal if it is empty, too long, or not printable.
std::string checked_name(std::string_view typed);

/// The same for names that differ only in case or accents, which a room would confuse.
std::string folded_name(std::string_view name);

/// "Zoë O'Neil" gives "zoe-o-neil". A name with no Latin letter or digit gives "attendee".
std::string folder_name_for(std::string_view name);

} // namespace tracecmp::serve
