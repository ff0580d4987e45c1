#pragma once

#include <filesystem>
#include <string>

namespace tracecmp::testing {

/// Holds `actual` against tests/golden/NAME. `tests/run --update-golden` rewrites the file instead,
/// for the tests that are tagged [golden].
void check_golden(const std::string& name, const std::string& actual);
/// The same for a file that is kept elsewhere, beside its input.
void check_saved(const std::filesystem::path& path, const std::string& actual);

} // namespace tracecmp::testing
