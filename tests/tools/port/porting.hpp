// For tests that translate a script.
#pragma once

#include <string>

#include "tests/support/script.hpp"

namespace tracecmp::testing {

/// The script and its three ports. They are compiled at -O0, which takes half as long.
inline Words all_variants() {
    return {"--variants", "csharp,lowered,generator,awaitable", "--opt", "0"};
}

/// Holds the three ports of `text` to agree with it, and gives what they all logged.
inline Words agreed_log(const std::string& text, const Words& flags = {}) {
    Words all = all_variants();
    all.insert(all.end(), flags.begin(), flags.end());
    const Ran ran = run_script(text, all);
    INFO(ran.err);
    REQUIRE(ran.status != 2);
    const auto document = ran.json();
    INFO(document["divergences"].dump(1));
    CHECK(ran.status == 0);
    CHECK(document["variants"].size() == 4);
    CHECK_THAT(ran.err, !ContainsSubstring("warning"));
    return log_of(ran);
}

} // namespace tracecmp::testing
