#include <map>

#include <nlohmann/json.hpp>

#include "tools/support/text.hpp"
#include "tools/views/html/report.hpp"
#include "tools/views/pictures/pictures.hpp"
#include "tools/views/pictures/state_row.hpp"

namespace tracecmp::views {
namespace {

using trace::Json;

/// Stores each distinct line of the files once. A legend, a heading or a frame's header is the same
/// on many slides.
class SlideLines {
public:
    Json files_of(const pictures::Picture& picture) {
        Json files = Json::array();
        for (const std::string& slide : picture.slides) {
            const auto index_of = [this](std::string_view line) {
                const auto [known, is_new] = indices_.try_emplace(line, lines_.size());
                if (is_new) lines_.push_back(line);
                return known->second;
            };
            files.push_back({{"name", picture.file_name(files.size())},
                             {"lines", mapped(lines_in(slide), index_of)}});
        }
        return files;
    }

    [[nodiscard]] const std::vector<std::string_view>& lines() const { return lines_; }

private:
    /// These are views of the pictures, which must outlive this.
    std::vector<std::string_view> lines_;
    std::map<std::string_view, std::size_t> indices_;
};

} // namespace

Json diagram_data(const lower::Lowering& lowering) {
    if (lowering.transitions.empty()) return nullptr;
    const std::vector<pictures::MachineState> states = pictures::states_of(lowering);
    const pictures::Box box{0, 0, 58.0 * static_cast<double>(states.size()), 80};
    pictures::Canvas canvas;
    draw_state_row(canvas, states, lowering.transitions, box, 13);
    return canvas.element(box);
}

void add_pictures(Json& data, const Slides& slides) {
    SlideLines lines;
    const auto add_each = [&](Json& list, const std::vector<pictures::Picture>& pictures) {
        for (std::size_t i = 0; i < pictures.size(); ++i)
            list.at(i)["slides"] = lines.files_of(pictures[i]);
    };
    for (std::size_t index = 0; index < slides.size(); ++index) {
        const auto& [timeline, sequences, byte_maps, states] = slides[index];
        Json& effect = data.at("effects").at(index);
        effect["slides"] = lines.files_of(timeline);
        add_each(effect.at("variants"), sequences);
        for (std::size_t i = 0; i < byte_maps.size(); ++i)
            add_each(effect.at("variants").at(i).at("layouts"), byte_maps[i]);
        for (std::size_t i = 0; i < states.size(); ++i)
            add_each(effect.at("generated").at(i).at("machines"), states[i]);
    }
    data["slideLines"] = lines.lines();
}

} // namespace tracecmp::views
