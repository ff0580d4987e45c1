#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/source/suspension_points.hpp"
#include "tools/support/text.hpp"
#include "tools/support/utf8.hpp"
#include "tools/trace/components.hpp"
#include "tools/trace/json.hpp"
#include "tools/trace/json_keys.hpp"
#include "tools/trace/vocabulary.hpp"
#include "tools/views/captions.hpp"
#include "tools/views/event_steps.hpp"
#include "tools/views/garbage.hpp"
#include "tools/views/html/report.hpp"
#include "tools/views/syntax.hpp"
#include "tools/views/verdict.hpp"

namespace tracecmp::views {
namespace {

using trace::Json;
using trace::list_of;

/// Stores each distinct row once. Most frames repeat an earlier one, or another variant's.
struct Table {
    Json rows = Json::array();
    std::map<std::string, std::size_t> indices;

    std::size_t index_of(Json row) {
        const auto [known, is_new] = indices.try_emplace(trace::json_text(row), rows.size());
        if (is_new) rows.push_back(std::move(row));
        return known->second;
    }
};

struct Tables {
    Table steps;
    Table fields;
    Table scenes;
    Table allocations;
};

Json source_data(const trace::Source& source, trace::Style style) {
    const auto span_data = [](const Span& span) {
        return Json::array({name_of(std::get<Ink>(span.look.ink)), span.text});
    };
    const std::vector<trace::SuspensionPoint> points =
        source::find_suspension_points(source, style);
    return {{"path", source.path},
            {"lines", list_of(highlight(source.text, style),
                              [&](const Line& line) { return list_of(line.spans(), span_data); })},
            {"points", mapped(points, &trace::SuspensionPoint::line)},
            {"cases", mapped(points, &trace::SuspensionPoint::case_line)}};
}

Json stage_data(const lower::Stage& stage, trace::Style style) {
    Json source = source_data(source_of(stage.listing), style);
    source["origins"] = mapped(stage.listing, &lower::ListingLine::source_line);
    source["changed"] = mapped(stage.listing, &lower::ListingLine::is_changed);
    return {{"name", stage.name}, {"summary", stage.summary}, {"source", source}};
}

std::vector<std::string> reasons_for(const lower::Lowering& lowering) {
    std::vector<std::string> reasons = mapped(lowering.fates, &lower::Fate::reason);
    if (const std::string sizes = lowering.cpp ? frame_sizes(*lowering.cpp) : ""; !sizes.empty())
        reasons.push_back(sizes);
    return reasons;
}

std::vector<std::string> remarks_on(const lower::Lowering& lowering,
                                    const lower::LoweredFile& file) {
    std::vector<std::string> remarks = file.remarks;
    if (lowering.cpp) append(remarks, lowering.cpp->deviations);
    return remarks;
}

Json generated_data(const Generated& generated, const trace::Comparison& comparison) {
    const auto machine_data = [&](const lower::Lowering& lowering) {
        return Json{{"method", lowering.method},
                    {"path", lowering.path},
                    {"standing", proof_word(lowering)},
                    {"verdict", proof_sentence(lowering, generated.file.built_with)},
                    {"remarks", remarks_on(lowering, generated.file)},
                    {"reasons", reasons_for(lowering)},
                    {"points", lowering.points},
                    {"diagram", diagram_data(lowering)},
                    {"stages", list_of(lowering.stages, [&](const lower::Stage& it) {
                         return stage_data(it, style_of(generated.file));
                     })}};
    };
    const auto script = std::ranges::find(comparison.traces, generated.script, &trace::Trace::name);
    return {{"variant", script - comparison.traces.begin()},
            {"machines", list_of(generated.file.lowerings, machine_data)}};
}

Json object_data(const std::string& name, const trace::ObjectState& object) {
    const auto floats = [](const auto& value) { return trace::json_of(trace::components(value)); };
    return {{"name", name},
            {"text", object.text},
            {"position", floats(object.transform.position)},
            {"rotation", floats(object.transform.rotation)},
            {"scale", floats(object.transform.scale)},
            {"color", floats(object.color)}};
}

Json scene_data(trace::Scene scene, bool is_whole) {
    Json objects = Json::array({object_data("", scene)});
    // The stage shows the text itself, so the caption is of the numbers alone.
    scene.text.clear();
    for (const std::string& name : scene.objects.names()) {
        objects.push_back(object_data(name, scene.object_named(name)));
        scene.objects[name].text.clear();
    }
    std::vector<std::string> caption = scene_changes({}, scene);
    if (!is_whole) caption.insert(caption.begin(), "(not all objects are drawn)");
    return {{"caption", caption}, {"objects", objects}};
}

/// Follows a run, and holds the part of its scene that the page draws. The page has a row for every
/// different scene, so with all objects it would grow with frames times objects.
class DrawnScene {
public:
    /// Call it for each frame in turn. Gives the row of what is drawn in that one.
    std::size_t row_for(const trace::Scene& scene, Table& scenes) {
        const trace::Scene earlier = drawn_;
        static_cast<trace::ObjectState&>(drawn_) = static_cast<const trace::ObjectState&>(scene);
        drawn_.time_scale = scene.time_scale;
        for (const std::string& name : scene.changed_since(std::exchange(before_, scene))) {
            if (!scene.objects.contains(name)) {
                drawn_.objects.erase(name);
            } else if (drawn_.objects.contains(name) || drawn_.objects.size() < most_objects) {
                drawn_.objects[name] = scene.object_named(name);
                drawn_.made.erase(name);
                if (scene.made.contains(name)) drawn_.made[name] = {};
            }
        }

        const bool was_whole =
            std::exchange(is_whole_, drawn_.objects.size() == scene.objects.size());
        if (!row_ || was_whole != is_whole_ || !differences(earlier, drawn_).empty() ||
            !drawn_.changed_since(earlier).empty())
            row_ = scenes.index_of(scene_data(drawn_, is_whole_));
        return *row_;
    }

private:
    static constexpr std::size_t most_objects = 64;

    trace::Scene before_;
    trace::Scene drawn_;
    bool is_whole_ = true;
    std::optional<std::size_t> row_;
};

Json step_data(const trace::Step& step, Tables& tables) {
    std::vector<trace::Field> fields;
    if (step.state) fields.push_back({step.state_field(), std::int64_t{*step.state}});
    if (step.has_current()) fields.push_back({"<>2__current", step.current});
    append(fields, step.fields);
    const auto field_index = [&](const trace::Field& field) {
        return tables.fields.index_of(
            Json::array({field.name, short_text(field.value),
                         std::holds_alternative<trace::Remark>(field.value)}));
    };
    const std::size_t index = tables.steps.index_of(
        {{"coroutine", step.coroutine},
         {"phase", trace::word_for(step.phase)},
         {"result", trace::word_for(step.result)},
         {"wait", word_for(step.wait)},
         {"seconds", short_text(step.seconds)},
         {"line", step.line},
         {"file", step.file},
         {"call", step.call},
         {"activity", step.wait == trace::WaitKind::resume || step.wait == trace::WaitKind::awaiter
                          ? step.yielded
                          : ""},
         {"point", step.point},
         {"fields", list_of(fields, field_index)}});
    return Json::array({step.id, step.awaited, index});
}

Json frame_data(const trace::Frame& frame, DrawnScene& drawn, Tables& tables) {
    Json data{{"scene", drawn.row_for(frame.scene, tables.scenes)}};
    for (const trace::Step& step : frame.steps) data["steps"].push_back(step_data(step, tables));
    for (const int id : frame.stopped) data["stopped"].push_back(id);
    for (const trace::LogEntry& entry : frame.log) data["log"].push_back(log_caption(entry));
    for (const trace::Allocation& allocation : frame.allocations) {
        data["allocations"].push_back(tables.allocations.index_of(
            Json::array({allocation.kind_or_cause(), allocation.bytes, allocation.step.value_or(0),
                         allocation.count})));
    }
    return data;
}

Json variant_data(const trace::Trace& trace, const Origins& origins, Tables& tables) {
    Json source = source_data(trace.source, trace.style);
    for (const auto& [line, caption] : line_captions(trace))
        source["notes"].push_back(Json::array({line, caption}));
    if (const auto translated = origins.find(trace.name); translated != origins.end()) {
        for (const trace::Place& origin : translated->second)
            source["translatedFrom"].push_back(Json::array({origin.path, origin.line}));
    }
    Json others = Json::array();
    if (const auto* program = trace.as<trace::ProgramRun>())
        others = list_of(program->other_sources,
                         [&](const trace::Source& it) { return source_data(it, trace.style); });
    DrawnScene drawn;
    return {{"name", trace.name},
            {"builtWith", trace.built_with},
            {"outcome", word_for(trace.outcome)},
            {"cause", trace.cause},
            {"notices", trace.main_notices()},
            {"counts", trace.counts_allocations()},
            {"hasAllocations", !trace.unrecorded.has(trace::Aspect::allocations)},
            {"isProgram", trace.as<trace::ProgramRun>() != nullptr},
            {"story", sequence_data(trace)},
            {"source", source},
            {"otherSources", others},
            {"layouts", json_of(trace.layouts)},
            {"frames", list_of(trace.frames, [&](const trace::Frame& frame) {
                 return frame_data(frame, drawn, tables);
             })}};
}

/// What stands below the verdict, each as a label and a sentence.
Json findings_data(const trace::Comparison& comparison) {
    Json all = Json::array();
    const auto add = [&](std::string_view label, bool is_bad, const std::string& sentence) {
        all.push_back({{"label", label}, {"isBad", is_bad}, {"text", sentence}});
    };
    for (const std::string& it : mistake_sentences(comparison)) add("Mistake", true, it);
    for (const BudgetVerdict& it : budget_verdicts(comparison))
        add("", it.standing == trace::Budget::Standing::over, it.sentence);
    for (const std::string& it : gap_sentences(comparison)) add("Not compared", false, it);
    for (const std::string& it : unreached_sentences(comparison)) add("Not reached", false, it);
    return all;
}

Json verdict_data(const trace::Comparison& comparison, const std::optional<Headline>& headline) {
    if (headline) {
        return {{"verdict", headline->word},
                {"reason", headline->reason},
                {"verdictFrame", headline->frame},
                {"findings", Json::array()},
                {"endings", Json::array()}};
    }
    const Verdict verdict = verdict_of(comparison);
    std::vector<std::string> endings = ending_sentences(comparison);
    append(endings, fallback_sentences(comparison));
    return {{"verdict", verdict.word},
            {"reason", verdict.reason},
            {"findings", findings_data(comparison)},
            {"endings", endings}};
}

/// The verdict on the generated code takes the place of the run's. Whatever the run has shown,
/// beyond that it was traced, goes to the findings.
void head_with(const Verdict& on_machines, const trace::Comparison& comparison, Json& data) {
    Json findings = Json::array();
    if (data["verdict"] != "TRACED") {
        const bool is_bad = !comparison.equivalent() ||
                            std::ranges::any_of(comparison.traces, &trace::Trace::failed);
        findings.push_back(
            {{"label", data["verdict"]}, {"isBad", is_bad}, {"text", data["reason"]}});
    }
    for (const Json& ending : data["endings"])
        findings.push_back({{"label", "The run"}, {"isBad", false}, {"text", ending}});
    for (const Json& finding : data["findings"]) findings.push_back(finding);
    data.update({{"verdict", on_machines.word},
                 {"reason", on_machines.reason},
                 {"findings", findings},
                 {"endings", Json::array()}});
}

Json effect_data(const ReportedEffect& effect, const std::string& name) {
    const bool is_by_event = effect.comparison.is_of_programs();
    const trace::Comparison by_event =
        is_by_event ? with_a_step_for_each_event(effect.comparison) : trace::Comparison{};
    const trace::Comparison& comparison = is_by_event ? by_event : effect.comparison;
    const auto longest =
        std::ranges::max_element(comparison.traces, {}, &trace::Trace::frame_count);
    const auto time_of = [](const trace::Frame& frame) {
        return fmt::format("{:.3f}", frame.time);
    };
    Json data{
        {"name", name},
        {"lessons", comparison.lessons},
        {"frameWord", comparison.frame_word()},
        {"movesByEvent", is_by_event},
        {"scenario", is_by_event || !effect.has_run ? "" : scenario_caption(comparison.scenario)},
        {"hasRun", effect.has_run},
        {"divergences", divergences_data(comparison)},
        {"times", list_of(longest->frames, time_of)}};
    data.update(verdict_data(comparison, effect.headline));
    if (const auto on_machines = verdict_on_machines(effect.generated);
        on_machines && effect.is_about_generated)
        head_with(*on_machines, comparison, data);
    if (effect.original)
        data["original"] = source_data(effect.original->source, effect.original->style);
    data["generated"] = list_of(
        effect.generated, [&](const Generated& it) { return generated_data(it, comparison); });

    Tables tables;
    data["variants"] = list_of(comparison.traces, [&](const trace::Trace& trace) {
        return variant_data(trace, effect.origins, tables);
    });
    data["tables"] = {{"steps", tables.steps.rows},
                      {"fields", tables.fields.rows},
                      {"scenes", tables.scenes.rows},
                      {"allocations", tables.allocations.rows}};
    return data;
}

/// The page shows anyone's text as the terminal does, with escapes for what cannot be seen.
void make_printable(Json& json) {
    if (json.is_string()) json = printable(json.get_ref<const std::string&>());
    if (json.is_structured()) std::ranges::for_each(json, make_printable);
}

/// A link finds an effect by its name, so a second Fade becomes "Fade (2)".
std::string unused_name(const std::string& wanted, std::set<std::string>& used) {
    std::string name = wanted;
    for (int n = 2; !used.insert(name).second; ++n) name = fmt::format("{} ({})", wanted, n);
    return name;
}

} // namespace

std::string report_data(const std::vector<ReportedEffect>& effects, const Slides& slides) {
    Json data{{"palette",
               list_of(point_palette, [](Rgb color) { return fmt::format("#{:06x}", color); })}};
    std::set<std::string> names;
    for (const ReportedEffect& effect : effects) {
        data["effects"].push_back(
            effect_data(effect, unused_name(printable(effect.comparison.effect), names)));
    }
    make_printable(data);
    add_pictures(data, slides);
    return trace::json_text(data);
}

} // namespace tracecmp::views
