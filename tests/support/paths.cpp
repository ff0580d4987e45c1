#include "tests/support/paths.hpp"

namespace tracecmp::testing {

std::filesystem::path program() { return TRACECMP_PROGRAM; }
std::filesystem::path source_dir() { return TRACECMP_SOURCE_DIR; }
std::filesystem::path cmake() { return TRACECMP_CMAKE; }

} // namespace tracecmp::testing
