#include "tools/jobs/sandboxed/warm_ups.hpp"

#include <algorithm>
#include <utility>

#include "tools/catalog/catalog.hpp"
#include "tools/jobs/request.hpp"
#include "tools/source/cpp_file.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::jobs {
namespace {

constexpr std::string_view standard_headers =
    " <algorithm> <any> <array> <atomic> <barrier> <bit> <bitset> <cassert> <cctype> <charconv>"
    " <chrono> <climits> <cmath> <compare> <concepts> <condition_variable> <coroutine> <cstddef>"
    " <cstdint> <cstdio> <cstdlib> <cstring> <deque> <exception> <expected> <format> <fstream>"
    " <functional> <future> <generator> <initializer_list> <iomanip> <iostream> <iterator> <latch>"
    " <limits> <list> <map> <memory> <memory_resource> <mutex> <new> <numeric> <optional> <ostream>"
    " <print> <queue> <random> <ranges> <semaphore> <set> <shared_mutex> <source_location> <span>"
    " <sstream> <stack> <stdexcept> <stop_token> <string> <string_view> <thread> <tuple>"
    " <type_traits> <unordered_map> <unordered_set> <utility> <variant> <vector> ";

/// The file is named last, after `words`.
SandboxJob on_sample(Names words, const std::string& name, std::string_view includes = "") {
    words.push_back(name);
    const std::string_view text = embedded_file("tools/jobs/sandboxed/samples/" + name + ".in");
    return {.files = {{name, std::string{includes}.append(text)}}, .arguments = std::move(words)};
}

Names followed_by(Names words, const Names& more) {
    append(words, more);
    return words;
}

class WarmUpChooser {
public:
    explicit WarmUpChooser(const SandboxJob& job) {
        for (const std::string& word : job.arguments) {
            // A flag's value may follow an equals sign, and may be a list.
            const std::size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
            words_.push_back(word.substr(0, equals));
            if (equals != std::string::npos) words_.push_back(word.substr(equals + 1));
            const auto file = job.files.find(std::filesystem::path{word}.lexically_normal());
            if (file != job.files.end()) operands_.insert(*file);
        }
    }

    NeededWarmUps choose() {
        if (has("workshop") || has("list")) return {};
        for_csharp();
        if (operands_.empty()) {
            for_catalog();
        } else if (const std::string* program = cpp_program()) {
            for_program(*program);
        } else if (has_operand(".cpp") || has("port") || has_cpp_variant()) {
            for_effects_and_ports();
        }
        return std::move(needed_);
    }

private:
    [[nodiscard]] bool has(std::string_view word) const {
        return std::ranges::contains(words_, word);
    }
    /// Those of `known` that the flag lists, in our order.
    [[nodiscard]] Names values_of(std::string_view flag, Names known) const {
        const auto found = std::ranges::find(words_, flag);
        if (words_.end() - found < 2) return {};
        const std::string value = in_lower_case(found[1]);
        std::erase_if(known,
                      [&](auto& it) { return !std::ranges::contains(split_list(value), it); });
        return known;
    }
    [[nodiscard]] bool has_operand(std::string_view extension, std::string_view piece = "") const {
        return std::ranges::any_of(operands_, [&](const auto& file) {
            return file.first.ends_with(extension) && file.second.contains(piece);
        });
    }
    [[nodiscard]] const std::string* cpp_program() const {
        for (const auto& [name, text] : operands_) {
            if (name.ends_with(".cpp") && source::has_main(text)) return &text;
        }
        return nullptr;
    }
    [[nodiscard]] bool has_cpp_variant() const {
        return !values_of("--variants", catalog::default_variants()).empty();
    }
    [[nodiscard]] bool lowers() const { return has("lower") || has("show"); }

    [[nodiscard]] Names csharp_flags() const {
        Names flags = values_of("--runtime", {"unity", "dotnet"});
        flags.resize(std::min(flags.size(), std::size_t{1}));
        if (!flags.empty()) flags.insert(flags.begin(), "--runtime");
        if (has("--csharp-debug")) flags.emplace_back("--csharp-debug");
        return flags;
    }

    /// For each precompiled header that it needs, the flags that lead to that one.
    [[nodiscard]] std::vector<Names> cpp_recipes() const {
        if (values_of("--compiler", {"gcc", "clang"}) == Names{"clang"}) return {};
        Names flags;
        if (has("--sanitize")) flags.emplace_back("--sanitize");
        // A sanitizer's finding is explained by a build with hooks, and a lowering is played by
        // one.
        if (has("--sanitize") || has("--protocol") || lowers()) flags.emplace_back("--protocol");
        const Names levels = values_of("--opt", {"0", "2"});
        if (levels.empty()) return {flags};
        return mapped(levels, [&](const auto& it) { return followed_by(flags, {"--opt", it}); });
    }

    void for_csharp() {
        const Names flags = csharp_flags();
        if (has_operand(".cs")) {
            // A script may move from Mono to .NET, which is where a program runs.
            needed_.general.push_back(on_sample({}, "Script.cs"));
            needed_.general.push_back(on_sample({}, "Program.cs"));
            if (std::ranges::contains(flags, "unity"))
                needed_.general.push_back(on_sample({"--runtime", "unity"}, "Program.cs"));
        }
        const bool has_original = has("--csharp") || has("--csharp-debug") || lowers() ||
                                  !values_of("--variants", {"csharp", "async"}).empty();
        if (has_original && names_an_effect()) {
            needed_.general.push_back(
                {.arguments = followed_by({"TimeWarp", "--variants", "csharp,async"}, flags)});
            // Lowering an original asks the host of .NET too.
            if (lowers()) needed_.general.push_back(on_sample({}, "Program.cs"));
        }
    }

    [[nodiscard]] bool names_an_effect() const {
        const Names effects = mapped(catalog::effect_names(), in_lower_case);
        return operands_.empty() || std::ranges::any_of(words_, [&](const std::string& word) {
                   return std::ranges::contains(effects, in_lower_case(word));
               });
    }

    /// Its variants are part of the program, and are compiled again only for other flags.
    void for_catalog() {
        if (has("--protocol") || has("--compiler") || has("--opt") || has("--sanitize") ||
            has("show") || (has("lower") && has_cpp_variant()))
            add_cpp_sample("effect.cpp");
    }

    void for_effects_and_ports() {
        const bool has_port = has_operand(".cpp", "TRACECMP_SCRIPT");
        if (has_port || (has_operand(".cs") && (has("port") || has_cpp_variant())))
            add_cpp_sample("port.cpp");
        if (names_an_effect() || has_operand(".cpp", "TRACECMP_EFFECT") ||
            (has_operand(".cpp") && !has_port))
            add_cpp_sample("effect.cpp");
    }

    void add_cpp_sample(const std::string& name) {
        for (const Names& flags : cpp_recipes()) needed_.general.push_back(on_sample(flags, name));
        if (lowers()) needed_.general.push_back(on_sample({"lower"}, name));
    }

    /// Only its lowering has precompiled headers, which are those that it begins with.
    void for_program(const std::string& text) {
        if (!lowers()) return;
        needed_.general.push_back(on_sample({"lower"}, "program.cpp"));
        std::string includes;
        for (const std::string_view header : source::opening_directives(text).system_headers) {
            if (header.contains(' ') || !has_word(standard_headers, header)) return;
            includes += fmt::format("#include {}\n", header);
        }
        Names words{"lower"};
        if (!values_of("--std", {"20"}).empty()) append(words, Names{"--std", "20"});
        if (!includes.empty())
            needed_.particular.push_back(on_sample(words, "program.cpp", includes));
    }

    Names words_;
    /// The files that it names, with their texts.
    std::map<std::string, std::string> operands_;
    NeededWarmUps needed_;
};

} // namespace

NeededWarmUps warm_ups_for(const SandboxJob& job) { return WarmUpChooser{job}.choose(); }

std::vector<SandboxJob> usual_warm_ups() {
    std::vector<SandboxJob> likely{on_sample({}, "Script.cs"), on_sample({}, "effect.cpp"),
                                   on_sample({}, "port.cpp")};
    for (const Names& flags : {Names{}, {"--runtime", "dotnet"}, {"--csharp-debug"}})
        likely.push_back({.arguments = followed_by({"TimeWarp", "--csharp"}, flags)});
    for (const char* sample : {"effect.cpp", "port.cpp"}) {
        for (const Names& words : {Names{"lower"}, {"--sanitize"}, {"--opt", "0,2"}})
            likely.push_back(on_sample(words, sample));
    }
    for (const auto& [path, text] : embedded_files()) {
        if (path.starts_with("docs/workshop/examples/") && path.ends_with(".cpp"))
            likely.push_back({{{"example.cpp", std::string{text}}}, {"lower", "example.cpp"}});
    }
    std::vector<SandboxJob> all;
    for (const SandboxJob& job : likely) {
        const auto [general, particular] = warm_ups_for(job);
        append(all, general);
        append(all, particular);
    }
    return all;
}

} // namespace tracecmp::jobs
