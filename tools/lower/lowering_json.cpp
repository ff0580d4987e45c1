#include "tools/lower/lowering_json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "tools/lower/proof.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::lower {
namespace {

using trace::Json;

Json fields_to_json(const Shape& shape) {
    return mapped(shape.fields, [](const Shape::Field& field) {
        return Json{{"name", field.name}, {"type", field.type.shown()}};
    });
}

Json shapes_to_json(const auto& shapes) {
    return mapped(shapes, [](const Shape& shape) {
        return Json{{"class", shape.name}, {"fields", fields_to_json(shape)}};
    });
}

void add_listing(const Listing& listing, Json& json) {
    json["code"] = text_of(listing);
    for (const ListingLine& line : listing)
        json["source_lines"].push_back(line.source_line != 0 ? Json(line.source_line) : Json());
}

Json proof_to_json(const Proof& proof) {
    if (proof.fields == Proof::Standing::unchecked) return {};
    const bool has_run = proof.steps == Proof::Standing::agrees;
    Json json{{"fields", proof.fields == Proof::Standing::agrees},
              {"steps", has_run ? proof.step_count : 0},
              {"disposals", has_run ? proof.disposals : 0},
              {"exceptions", has_run ? proof.exceptions : 0}};
    if (proof.fields == Proof::Standing::disagrees) json["roslyn"] = shapes_to_json(proof.roslyns);
    return json;
}

Json iterator_to_json(const Lowering& lowering, const std::vector<std::string>& stages) {
    Json json{{"method", lowering.method},
              {"owner", lowering.owner},
              {"line", lowering.first_line},
              {"class", lowering.shapes.front().name},
              {"fields", fields_to_json(lowering.shapes.front())},
              {"closures", shapes_to_json(lowering.shapes | std::views::drop(1))},
              {"locals", Json::array()}};
    for (const auto& [name, field, reason] : lowering.fates)
        json["locals"].push_back(
            {{"name", name}, {"field", field ? Json(*field) : Json()}, {"reason", reason}});
    add_listing(lowering.code(), json);
    for (const Stage& stage : lowering.stages) {
        if (!std::ranges::contains(stages, stage.name)) continue;
        add_listing(stage.listing, json["passes"].emplace_back(
                                       Json{{"name", stage.name}, {"summary", stage.summary}}));
    }
    json["verified"] = proof_to_json(lowering.proof);
    if (lowering.proof.steps == Proof::Standing::agrees)
        json["yields_not_reached"] = yields_not_reached(lowering);
    for (const MadeUp& run : lowering.proof.runs) {
        Json& values = json["made_up"].emplace_back(Json::object());
        for (const auto& [name, text] : run) values[name] = text;
    }
    if (!lowering.proof.remark.empty())
        json[lowering.proof.disagrees() ? "difference" : "unchecked"] = lowering.proof.remark;
    return json;
}

} // namespace

Json lowered_to_json(const LoweredFile& file, const std::vector<std::string>& stages) {
    Json json{{"schema", trace::json_schema}, {"file", file.name}, {"built_with", file.built_with}};
    if (!file.fallback.empty()) json["fallback"] = file.fallback;
    json["iterators"] = Json::array();
    json["not_lowered"] = Json::array();
    for (const Lowering& lowering : file.iterators) {
        if (lowering.refusal.empty()) {
            json["iterators"].push_back(iterator_to_json(lowering, stages));
        } else {
            json["not_lowered"].push_back({{"method", lowering.method},
                                           {"line", lowering.first_line},
                                           {"reason", lowering.refusal}});
        }
    }
    return json;
}

} // namespace tracecmp::lower
