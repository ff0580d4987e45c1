#include "tools/bench/pass_times.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "tools/lower/lower.hpp"
#include "tools/lower/read_tree.hpp"
#include "tools/prove/lowering/lower_session.hpp"
#include "tools/source/suspension_points.hpp"
#include "tools/support/files.hpp"
#include "tools/support/numbers.hpp"

namespace tracecmp::bench {
namespace {

/// Each yield is in a loop, a branch or a try, and has locals of its own. One local crosses them
/// all.
std::string method_with(int yields) {
    constexpr auto forms = std::to_array<std::string_view>(
        {"for (int i = 0; i < 2; i++) { int twice = 2 * i; yield return twice; }",
         "if (sum > 0) { string name = sum.ToString(); yield return 1; sum += name.Length; }",
         "try { yield return sum; } finally { sum--; }",
         "foreach (int item in new[] { 1, 2 }) { yield return item; sum += item; }"});
    std::string text = "class Long { System.Collections.IEnumerator Run() { int sum = 0;\n";
    for (std::size_t i = 0; std::cmp_less(i, yields); ++i)
        text += fmt::format("{}\n", forms.at(i % forms.size()));
    return text + "} }\n";
}

PassTimes::Sample sample(int yields) {
    const process::ScratchFolder folder;
    const trace::Source source{folder.path() / "Long.cs", method_with(yields)};
    write_file(source.path, source.text);
    const csharp::Runtime runtime = csharp::choose_runtime({}).runtime;
    prove::LowerSession host{runtime,
                             csharp::compile_request(runtime, {source.path}, csharp::Optimize::on)};
    const lower::Method method =
        lower::read_method(host.bind().at("methods").at(0),
                           source::find_suspension_points(source, trace::Style::csharp));

    std::array<double, 9> seconds{};
    for (double& taken : seconds) {
        const auto start = std::chrono::steady_clock::now();
        lower_iterator(method, 0, source, {}, "");
        taken = process::Seconds{std::chrono::steady_clock::now() - start}.count();
    }
    std::ranges::sort(seconds);
    return {yields, seconds[seconds.size() / 2]};
}

} // namespace

Target PassTimes::target() const {
    return {fmt::format("{} / {}", counted(large.yields, "yield"), counted(small.yields, "yield")),
            large.seconds / small.seconds, Target::Bound::at_most, 15.0};
}

PassTimes time_passes() { return {sample(100), sample(1000)}; }

} // namespace tracecmp::bench
