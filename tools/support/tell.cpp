#include "tools/support/tell.hpp"

#include <cstdio>

#include "tools/support/utf8.hpp"

namespace tracecmp {

void tell(std::string_view message) {
    std::fputs(("tracecmp: " + printable(message) + '\n').c_str(), stderr);
}

} // namespace tracecmp
