#include "tools/serve/room/catalog_files.hpp"

#include <algorithm>

#include "tools/catalog/catalog.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::serve {
namespace {

/// TRACECMP_EFFECT(heartbeat, period = 1)
std::string entry_line(const catalog::Effect& effect) {
    std::vector<std::string> words{snake_case(effect.name)};
    for (const auto& [name, value, meaning] : effect.parameters) {
        const std::string_view quote = std::holds_alternative<std::string>(value) ? "\"" : "";
        words.push_back(fmt::format("{0} = {1}{2}{1}", name, quote, catalog::to_text(value)));
    }
    return fmt::format("TRACECMP_EFFECT({})", joined(words, ", "));
}

/// The catalog's table names an effect's function. A file of one's own must do that itself.
std::string with_entry(std::string source, const catalog::Effect& effect) {
    source.insert(
        source.rfind("} // namespace"),
        fmt::format("// The entry point, and the parameters that --set can change.\n{}\n\n",
                    entry_line(effect)));
    const std::size_t after_includes = source.find('\n', source.rfind("#include ")) + 1;
    return source.insert(after_includes, "#include \"tools/entry/entry.hpp\"\n");
}

} // namespace

std::map<std::string, std::string> files_to_edit(const catalog::Effect& effect) {
    const auto source = [&](std::string_view variant) {
        return catalog::identity(effect, variant).source.text;
    };
    std::map<std::string, std::string> files{{effect.name + ".cs", source("csharp")}};
    if (effect.has_async) files["async/" + effect.name + ".cs"] = source("async");
    for (const std::string& variant : catalog::default_variants()) {
        files[fmt::format("{}_{}.cpp", snake_case(effect.name), variant)] =
            with_entry(source(variant), effect);
    }
    return files;
}

std::vector<jobs::WarmUp> warm_ups_of_catalog() {
    std::vector<jobs::WarmUp> warm_ups;
    for (const catalog::Effect& effect : catalog::effects()) {
        for (const auto& file : files_to_edit(effect)) {
            const auto compares_it = [file](const jobs::SandboxJob& job) {
                const auto& [name, text] = file;
                const auto is_file = [&](const std::string& it) { return job.files.contains(it); };
                return is_file(name) && job.files.at(name) == text &&
                       std::ranges::contains(job.arguments, name) &&
                       std::ranges::count_if(job.arguments, is_file) > 1;
            };
            warm_ups.push_back({{{file}, {file.first}}, compares_it, /*is_likely=*/false});
        }
    }
    return warm_ups;
}

} // namespace tracecmp::serve
