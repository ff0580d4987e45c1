#include "tools/prove/lowering/lowered_script.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "tools/lower/lower.hpp"
#include "tools/lower/proof.hpp"
#include "tools/lower/read_tree.hpp"
#include "tools/project/project_scripts.hpp"
#include "tools/prove/lowering/lower_session.hpp"
#include "tools/source/suspension_points.hpp"
#include "tools/subjects/script_runtime.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::prove {
namespace {

using lower::Lowering;
using trace::Json;

/// Lowers the functions that were asked for, and keeps what the host needs to check them.
class Batch {
public:
    Batch(trace::Source source, lower::Dialect dialect, std::optional<std::string> wanted)
        : source_{std::move(source)},
          points_{source::find_suspension_points(source_, trace::Style::csharp)}, dialect_{dialect},
          wanted_{std::move(wanted)} {}

    void add(const Json& tree, std::size_t member) {
        if (tree.contains("refusal")) {
            names.push_back(tree["name"]);
            if (is_wanted(tree["owner"], tree["name"]))
                lowerings.push_back({tree["name"], tree["owner"], tree["line"], tree["line"],
                                     tree["refusal"], tree["async"]});
            return;
        }
        const lower::Method method = lower::read_method(tree, points_);
        for (lower::FunctionId id = 0; id < method.functions.size(); ++id) {
            const lower::Function& function = method.functions[id];
            if (!function.has_machine()) continue;
            // A lambda goes by the name of its member.
            const std::string& name =
                function.name.empty() ? method.functions[0].name : function.name;
            add_once(names, name);
            if (!is_wanted(method.owner.name, name)) continue;
            Lowering& lowering = lowerings.emplace_back(lower_function(
                method, id, source_, dialect_, fmt::format("_twin{}", to_check_.size())));
            lowering.proof.remark = tree.value("unknown", "");
            if (!lowering.refusal.empty() && !lowering.proof.remark.empty())
                lowering.refusal += ": " + lowering.proof.remark;
            if (lowering.refusal.empty() && lowering.proof.remark.empty())
                to_check_.push_back({lowerings.size() - 1, member});
        }
    }

    void check(LowerSession& host, const trace::Scenario& scenario) {
        if (to_check_.empty()) return;
        Json twins = Json::array();
        for (const auto& [index, member] : to_check_) {
            const Lowering& lowering = lowerings[index];
            Json& twin = twins.emplace_back(Json{{"member", member},
                                                 {"code", lowering.twin.code},
                                                 {"method", lowering.twin.method},
                                                 {"closure", lowering.twin.closure},
                                                 {"async", lowering.is_async},
                                                 {"iterator", lowering.is_iterator},
                                                 {"suspensions", lowering.points.size()},
                                                 {"pattern_fields", lowering.twin.pattern_fields}});
            if (!lowering.twin.obstacle.empty()) twin["obstacle"] = lowering.twin.obstacle;
            for (const lower::Shape& shape : lowering.shapes) twin["classes"].push_back(shape.name);
        }
        for (const Json& reply : host.prove(twins, scenario)) {
            if (reply.contains("index")) {
                note_reply(reply, lowerings[to_check_.at(reply["index"]).iterator]);
                continue;
            }
            for (const Check& check : to_check_)
                note_reply({{"obstacle", reply["stopped"]}}, lowerings[check.iterator]);
        }
    }

    std::vector<Lowering> lowerings;
    /// Of all the file's iterators and async functions.
    std::vector<std::string> names;

private:
    struct Check {
        std::size_t iterator = 0;
        std::size_t member = 0;
    };

    /// A getter may go by the name of its property.
    [[nodiscard]] bool is_wanted(const std::string& owner, const std::string& name) const {
        const std::string plain = name.substr(name.starts_with("get_") ? 4 : 0);
        return !wanted_ ||
               std::ranges::contains(
                   std::array{name, plain, owner + '.' + name, owner + '.' + plain}, *wanted_);
    }

    trace::Source source_;
    std::vector<trace::SuspensionPoint> points_;
    lower::Dialect dialect_;
    std::optional<std::string> wanted_;
    std::vector<Check> to_check_;
};

} // namespace

lower::LoweredFile lowered_script(const std::vector<std::filesystem::path>& files,
                                  const subjects::ScriptOptions& options,
                                  const trace::Scenario& scenario, const Tampering& tamper) {
    const subjects::ScriptSources sources{files, options};
    std::map<csharp::Runtime, LowerSession> hosts;
    std::map<csharp::Runtime, Json> bound;
    const csharp::RuntimeChoice choice =
        subjects::runtime_for(sources, options.runtime, [&](csharp::Runtime runtime) {
            LowerSession& host =
                hosts.try_emplace(runtime, runtime, sources.request(runtime, options.optimize))
                    .first->second;
            return bound[runtime] = host.bind();
        });
    const Json& trees = bound[choice.runtime];

    Batch batch{{files.front(), sources.pasted.value_or(trees["text"].get<std::string>())},
                {.is_debug = options.optimize == csharp::Optimize::off,
                 .is_newer = choice.runtime == csharp::Runtime::dotnet},
                options.coroutine};
    for (std::size_t member = 0; const Json& tree : trees["methods"]) batch.add(tree, member++);
    const std::string name = files.front().filename();
    if (batch.names.empty())
        throw Trouble{"{} has nothing to lower: no function in it is `async` or has a `yield`",
                      name};
    if (batch.lowerings.empty()) {
        throw Trouble{"{} has no iterator or async method named {}: {}", name, *options.coroutine,
                      suggestion(*options.coroutine, batch.names)};
    }

    for (Lowering& lowering : batch.lowerings) lowering.path = files.front();
    if (tamper) std::ranges::for_each(batch.lowerings, tamper);
    batch.check(hosts.at(choice.runtime), scenario);
    return {name,
            std::move(batch.lowerings),
            trees["built_with"],
            choice.fallback,
            trees.value("absent_package",
                        options.project ? project::files_taken(*options.project, trees) : ""),
            sources.diagnostics_in(trees)};
}

} // namespace tracecmp::prove
