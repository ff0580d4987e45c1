#pragma once

#include <string_view>

namespace tracecmp {

/// One line on stderr, after "tracecmp: ". It may hold anyone's text.
void tell(std::string_view message);

} // namespace tracecmp
