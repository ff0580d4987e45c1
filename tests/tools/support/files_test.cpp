#include <sys/stat.h>

#include "tests/support/program.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::testing::files_test {

TEST_CASE("Writing a file replaces a plain file, and nothing else") {
    const process::ScratchFolder folder;
    write_file(folder.path() / "plain", "old");
    write_file(folder.path() / "plain", "new");
    CHECK(read_file(folder.path() / "plain") == "new");

    const std::filesystem::path pipe = folder.path() / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    CHECK_THROWS_WITH(write_file(pipe, "text"), ContainsSubstring("not a plain file"));
    CHECK(is_fifo(pipe));
}

} // namespace tracecmp::testing::files_test
