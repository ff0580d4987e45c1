#include "tests/support/golden.hpp"

#include <cstdlib>

#include <catch2/catch_test_macros.hpp>

#include "tests/support/paths.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::testing {

void check_golden(const std::string& name, const std::string& actual) {
    check_saved(source_dir() / "tests/golden" / name, actual);
}

void check_saved(const std::filesystem::path& path, const std::string& actual) {
    if (std::getenv("TRACECMP_UPDATE_GOLDEN") != nullptr) {
        create_directories(path.parent_path());
        write_file(path, actual);
    }
    INFO("against " << path.lexically_relative(source_dir()).string());
    CHECK(actual == read_file(path));
}

} // namespace tracecmp::testing
