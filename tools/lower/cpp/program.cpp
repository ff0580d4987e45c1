#include "tools/lower/cpp/program.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/lower/cpp/helpers.hpp"
#include "tools/lower/cpp/instances.hpp"
#include "tools/lower/cpp/marked_text.hpp"
#include "tools/lower/cpp/read_tree.hpp"
#include "tools/lower/cpp/stages.hpp"
#include "tools/lower/stages.hpp"
#include "tools/source/cpp_file.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::lower::cpp {
namespace {

using trace::Json;

/// A member function's name would hide any other use of that name in the body.
FileFacts facts_of(const Json& tree, const UnitText& text,
                   const std::map<std::size_t, int>& points) {
    FileFacts file{points};
    for (const std::string_view line : lines_in(text.text())) {
        if (trimmed(line).starts_with('#') || line.ends_with('\\')) file.names.avoid_words_of(line);
    }
    // The check knows a call by its name, so the frame's class must not be named as another is.
    for (const std::string watched : tree.at("watched")) {
        if (watched.starts_with("Frame::")) file.names.avoid_words_of("Frame");
    }
    Names in_bodies = file.names;
    for (const Json& heading : tree.at("coroutines"))
        in_bodies.avoid_words_of(text[{heading.at("begin"), span_in(heading.at("span")).end}]);
    Names anywhere;
    anywhere.avoid_words_of(text.text());
    const auto function_name = [&](const std::string& name) {
        return in_bodies.fresh(in_bodies.is_taken(name) ? name + "_coroutine" : name);
    };
    file.shared = {anywhere.fresh("plain"), function_name("start"), function_name("resume"),
                   function_name("destroy")};
    return file;
}

Code code_of(const Listing& listing) {
    Code code = listing.front().text;
    for (const ListingLine& line : listing | std::views::drop(1)) {
        const std::size_t indentation =
            std::min(line.text.find_first_not_of(" \t"), line.text.size());
        code += Piece{.kind = Piece::Kind::line_break,
                      .text = line.text.substr(0, indentation),
                      .line = line.source_line};
        code += line.text.substr(indentation);
    }
    return code;
}

/// A literal with a line break in it is one line until now, so that it is never indented.
Listing with_literals_split(const Listing& listing) {
    Listing split;
    for (const ListingLine& line : listing) {
        if (!line.text.contains('\n')) {
            split.push_back(line);
            continue;
        }
        // Only its first line has a number, so that no #line is put inside it.
        int source_line = line.source_line;
        for (const auto part : std::views::split(line.text, '\n'))
            split.push_back({std::string{std::string_view{part}}, std::exchange(source_line, 0)});
    }
    return split;
}

class FileLowerer {
public:
    FileLowerer(const Json& tree, UnitText text, const std::map<std::size_t, int>& points,
                const ProgramOptions& options)
        : headings_(tree.at("coroutines")), text_{std::move(text)},
          file_{facts_of(tree, text_, points)}, options_{options} {}

    Program lower() && {
        Program program{.coroutines = std::vector<Lowering>(headings_.size()),
                        .helpers = file_.shared.helpers};
        // A lambda is lowered before the coroutine that it is in, whose text then has the result.
        std::vector<std::size_t> order =
            mapped(std::views::iota(0UZ, headings_.size()), std::identity{});
        std::ranges::sort(order, {}, [&](std::size_t index) { return body_of(index).end; });
        for (const std::size_t index : order) program.coroutines[index] = lowering_of(index);
        assemble(program);
        return program;
    }

private:
    [[nodiscard]] Span body_of(std::size_t index) const {
        return span_in(headings_[index].at("span"));
    }

    Lowering lowering_of(std::size_t index) {
        const Json& heading = headings_[index];
        const Span whole{heading.at("begin"), body_of(index).end};
        Lowering lowering{.method = heading.at("name"),
                          .owner = heading.at("owner"),
                          .first_line = text_.line_of(heading.at("name_at")),
                          .last_line = text_.line_of(whole.end),
                          .cpp = CppFacts{.path = text_.path_of(whole.begin),
                                          .instantiations = heading.at("instances").size(),
                                          .made_up = heading.value("lowered_as", "")}};
        try {
            if (options_.refusals.contains(index)) {
                lowering.refusal = options_.refusals.at(index);
            } else if (heading.at("instances").empty() && source::has_main(text_.text())) {
                leave_out_body(index, lowering);
            } else {
                lower_instances(index, whole, lowering);
            }
        } catch (const Refusal& refusal) {
            lowering.refusal = fmt::format("line {} has {}", refusal.line, refusal.what);
            lowering.refused_line = refusal.line;
        }
        return lowering;
    }

    /// A template that a whole program never uses has no types to lower it with, and no effect.
    void leave_out_body(std::size_t index, Lowering& lowering) {
        const Span body = body_of(index);
        Listing function{{"{"},
                         {"    static_assert(false, \"This template was not lowered, because "
                          "nothing used it.\");"}};
        for (const std::string_view line : lines_in(text_[body]))
            function.push_back({"    // " + std::string{trimmed(line, " \t\\")}});
        function.push_back({"}"});
        put_in_place(index, body, function);
        lowering.refusal = "the program never uses this template, so its types are not known. The "
                           "file that -o writes has its body as a comment";
        lowering.cpp->is_left_out = true;
    }

    void put_in_place(std::size_t index, Span span, const Listing& function) {
        text_.replace(span, code_of(function), span.begin);
        outermost_.erase(outermost_.lower_bound(span.begin), outermost_.end());
        outermost_[span.begin] = index;
    }

    void lower_instances(std::size_t index, Span whole, Lowering& lowering) {
        const Json& heading = headings_[index];
        const Json& instances = heading.at("instances");
        if (instances.empty())
            throw Refusal{lowering.first_line,
                          "a template that the file never uses, so its types are not known"};
        const std::vector<Lowered> all = mapped(instances, [&](const Json& instance) {
            return lower_coroutine(read_coroutine(heading, instance, text_, file_),
                                   options_.has_probes ? std::optional{index} : std::nullopt);
        });
        const Lowered& first = all.front();
        const Listing function =
            with_heading(first.heading, merged_body(all, instances, lowering.first_line));

        lowering.fates = first.fates;
        lowering.points = first.points;
        lowering.transitions = first.transitions;
        lowering.stages = {source_stage(text_, whole, file_.points)};
        append(lowering.stages, first.stages);
        lowering.stages.push_back(ramp_stage(function));
        for (Stage& stage : lowering.stages) stage.listing = with_literals_split(stage.listing);
        lowering.stages = with_changes_marked(std::move(lowering.stages));
        for (const Lowered& one : all) {
            helpers_.insert(one.helpers.begin(), one.helpers.end());
            for (const Deviation& deviation : one.deviations) {
                add_once(lowering.cpp->deviations, deviation.what);
                append(lowering.cpp->deviating_classes, deviation.classes);
            }
        }
        put_in_place(index, whole, function);
    }

    /// The helpers go after the comments and the directives that the file begins with.
    void assemble(Program& program) const {
        Listing listing{{"", text_.line_of(0)}};
        const auto add = [&](const Code& code, std::optional<std::size_t> owner = {}) {
            for (const Piece& piece : code.pieces) {
                if (piece.kind != Piece::Kind::line_break) {
                    listing.back().text += piece.text;
                    continue;
                }
                if (trimmed(listing.back().text).empty()) listing.back().text.clear();
                listing.push_back({piece.text, piece.line});
            }
            append(program.listing, with_literals_split({listing.begin(), listing.end() - 1}));
            listing.erase(listing.begin(), listing.end() - 1);
            program.owners.resize(program.listing.size(), owner);
        };
        std::size_t done = source::opening_directives(text_.text()).end;
        add(text_.copy({0, done}, 0));
        if (!outermost_.empty()) {
            const std::string helpers =
                (done == 0 ? "" : "\n") + helpers_text(helpers_, file_.shared);
            for (const auto line : std::views::split(helpers, '\n'))
                program.listing.push_back({std::string{std::string_view{line}}});
            if (text_.text()[done] == '\n') program.listing.pop_back();
        }
        for (const auto& [begin, index] : outermost_) {
            add(text_.copy({done, begin}, 0));
            done = body_of(index).end;
            add(text_.copy({begin, done}, 0), index);
        }
        add(text_.copy({done, text_.text().size()}, 0));
        if (!listing.back().text.empty()) append(program.listing, with_literals_split(listing));
        program.owners.resize(program.listing.size());
    }

    const Json& headings_;
    UnitText text_;
    FileFacts file_;
    const ProgramOptions& options_;
    std::set<std::string> helpers_;
    /// The lowered coroutines that are in no other, by where they begin.
    std::map<std::size_t, std::size_t> outermost_;
};

} // namespace

Program lower_program(const Json& tree, UnitText text, const std::map<std::size_t, int>& points,
                      const ProgramOptions& options) {
    return FileLowerer{tree, std::move(text), points, options}.lower();
}

} // namespace tracecmp::lower::cpp
