// How the time of the compiler's passes grows with the size of a method.
#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "tools/bench/results.hpp"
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

/// The median of several runs. Roslyn's part is not timed.
double seconds_to_lower(int yields) {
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
    return seconds[seconds.size() / 2];
}

} // namespace

std::string time_passes(const views::Terminal& terminal) {
    std::string text;
    const auto measure = [&](int yields) {
        const double seconds = seconds_to_lower(yields);
        text += terminal.paragraph(
            fmt::format("A method with {}: {:.1f} ms", counted(yields, "yield"), 1000 * seconds));
        return seconds;
    };
    const double small = measure(100);
    const double large = measure(1000);
    // Ten times the yields should take about ten times as long.
    const Target target{"1,000 yields / 100 yields", large / small, Target::Bound::at_most, 15.0};
    return text + targets_text({target}, terminal);
}

} // namespace tracecmp::bench
