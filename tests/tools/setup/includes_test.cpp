// The check on the direction of includes, run on a small tree of its own.
#include "tests/support/folder.hpp"

namespace tracecmp::testing::includes_test {

TEST_CASE("The build refuses an include that goes against the order of the folders") {
    const Folder tree;
    for (const char* folder : {"tools/low", "tools/high/inner", "tools/new"})
        create_directories(tree / folder);
    tree.write("rules.cmake", "set(may_include_tools/low tools/low)\n"
                              "set(may_include_tools/high tools/high tools/low)\n");
    const auto check_with = [&](const std::string& file, const std::string& line) {
        tree.write(file, "#include <vector>\n" + line + '\n');
        const Ran ran = run({cmake(), "-DROOT=" + (tree / ".").string(),
                             "-DRULES=" + (tree / "rules.cmake").string(), "-P",
                             source_dir() / "tools/setup/CheckIncludes.cmake"});
        remove(tree / file);
        CHECK((ran.status != 0) == ran.err.contains(file + " may not include"));
        return ran.status == 0;
    };
    CHECK(check_with("tools/high/inner/a.cpp", R"(#include "tools/low/b.hpp")"));
    CHECK(check_with("tools/high/a.cpp", R"(#include "tools/high/inner/b.hpp")"));
    CHECK_FALSE(check_with("tools/low/a.hpp", R"(#include "tools/high/inner/b.hpp")"));
    CHECK_FALSE(check_with("tools/low/a.cpp", "#include <tools/high/b.hpp>"));
    CHECK_FALSE(check_with("tools/low/a.cpp", R"(#include "../high/b.hpp")"));
    CHECK_FALSE(check_with("tools/high/a.cpp", R"(#include "tools/new/b.hpp")"));
    CHECK_FALSE(check_with("tools/new/a.cpp", R"(#include "tools/low/b.hpp")"));
}

} // namespace tracecmp::testing::includes_test
