#include "tools/views/listing/gcc_dump.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "tools/support/short_names.hpp"
#include "tools/support/text.hpp"
#include "tools/views/listing/gcc_text.hpp"

namespace tracecmp::views {
namespace {

using DumpLines = std::vector<std::string>;

/// From the line after `heading` to the next heading.
std::string_view section(std::string_view dump, std::string_view heading, std::string_view next) {
    const std::size_t start = dump.find(heading);
    if (start == std::string_view::npos) return {};
    dump.remove_prefix(start + heading.size());
    return next.empty() ? dump : dump.substr(0, dump.find(next));
}

std::string last_word(std::string_view text) {
    return std::string{text.substr(text.find_last_of(" >") + 1)};
}

/// A variable that lives in the frame is declared as "int i [value-expr: frame_ptr->i_2_4]". This
/// notes the alias. A block lists its variables before it declares them, so an initialiser is
/// given as an assignment only the second time.
std::string take_alias(const std::string& line, DumpNames& names) {
    constexpr std::string_view marker = " [value-expr: ";
    const std::size_t at = line.find(marker);
    if (at == std::string::npos) return line;
    const std::size_t equals = std::min(line.find(" = "), at);
    const std::string variable = last_word(std::string_view{line}.substr(0, equals));
    const std::size_t start = at + marker.size();
    const std::string member = line.substr(start, line.rfind(']') - start);
    const bool listed = !names.alias(variable, member);
    return listed && equals < at ? variable + line.substr(equals, at - equals) : "";
}

DumpLines statements_of(std::string_view body) {
    DumpNames names;
    DumpLines lines;
    for (std::string line : trimmed_lines(short_names(unwrap_trees(body)))) {
        line.erase(line.find_last_not_of("; ") + 1);
        if (line.starts_with("# DEBUG") || line.starts_with("typedef ")) continue;
        line = tidy_statement(take_alias(line, names), names);
        // A block lists its variables, and then declares them again.
        const bool declares = line.starts_with("Frame * ") || line.starts_with("bool tmp") ||
                              line.ends_with(" _Coro_gro") ||
                              line.ends_with(" _Coro_actor_continue");
        if (line.empty() || line == "0" || (declares && std::ranges::contains(lines, line)))
            continue;
        lines.push_back(std::move(line));
    }
    return lines;
}

/// .CO_ACTOR and .CO_YIELD hold the place of jumps that a later pass puts in. So does this.
DumpLines with_jumps(const DumpLines& lines) {
    constexpr std::string_view dispatch = ".CO_ACTOR(";
    DumpLines out;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (line->starts_with(dispatch) && line + 1 != lines.end()) {
            int index = 0;
            std::from_chars(line->data() + dispatch.size(), line->data() + line->size(), index);
            out.push_back(
                fmt::format("goto {}.{}", index % 2 == 0 ? "resume" : "destroy", index / 2 * 2));
            if (line[1].starts_with("goto ")) ++line; // The `break` that is never reached.
            if (lines.end() - line > 3 && line[1] == "default:") { // And the label of those.
                out.insert(out.end(), {"default:", "break"});
                line += 3;
            }
        } else if (line->starts_with("switch (.CO_YIELD(")) {
            const auto end = std::find(line, lines.end(), "}");
            const auto leave =
                std::find_if(line, end, [](const auto& l) { return l.starts_with(".CO_SUSPN(&"); });
            if (end == lines.end() || leave == end) return lines;
            out.push_back("goto " + leave->substr(leave->find('&') + 1,
                                                  leave->find(')') - leave->find('&') - 1));
            line = end;
        } else {
            out.push_back(*line);
        }
    }
    return out;
}

bool opens_block(std::string_view line) {
    return line == "try" || line == "else" || line == "finally" || line.starts_with("catch") ||
           line.starts_with("switch (") || (line.starts_with("if (") && !line.contains(") goto "));
}

/// Indented afresh, with each brace on the line of its statement and each `case` on one line.
std::string laid_out(const std::string& heading, const DumpLines& lines) {
    std::string text = heading;
    std::size_t depth = 0;
    std::string_view previous;
    for (const std::string& line : lines) {
        const bool is_case = line.starts_with("case ") || line == "default:";
        const bool is_label = line.ends_with(':') && !is_case;
        if (line == "}" && depth > 0) --depth;
        const bool after_case = previous.starts_with("case ") || previous == "default:";
        const bool joins = (line == "{" && (previous.empty() || opens_block(previous))) ||
                           (previous == "}" &&
                            (line == "else" || line == "finally" || line.starts_with("catch"))) ||
                           (after_case && (line.starts_with("goto ") || line == "break"));
        text += joins ? " " : '\n' + std::string(2 * depth - (is_label && depth > 0 ? 2 : 0), ' ');
        text += line;
        if (!is_case && !is_label && line != "{" && line != "}" && !opens_block(line)) text += ';';
        if (line == "{") ++depth;
        previous = line;
    }
    return text + '\n';
}

/// The first line of a function is "void f(Frame*)(Frame* frame_ptr)".
std::string function_of(std::string_view text, const std::string& name, std::string_view suffix) {
    const std::size_t line_end = std::min(text.find('\n'), text.size());
    std::string heading = short_names(text.substr(0, line_end));
    const std::size_t open = heading.find('(');
    if (open != std::string::npos) {
        heading.replace(open,
                        closing_bracket(std::string_view{heading}.substr(open + 1), '(', ')') + 2,
                        suffix);
    }
    replace_all(heading, '>' + name, "> " + name);

    DumpLines lines = with_jumps(statements_of(text.substr(line_end)));
    // The dump gives all three functions the same name; these are their names in the object file.
    for (std::string& line : lines) {
        if (line.ends_with("_Coro_resume_fn = " + name)) line += ".actor";
        if (line.ends_with("_Coro_destroy_fn = " + name)) line += ".destroy";
        if (line == name + "(_Coro_frameptr)" || line == name + "(frame_ptr)")
            line.insert(name.size(), ".actor");
    }
    if (lines.empty() || lines.front() != "{") {
        lines.insert(lines.begin(), "{");
        lines.emplace_back("}");
    }
    return laid_out(heading, lines);
}

std::string frame_of(std::string_view text) {
    std::string frame = "struct Frame {\n";
    for (std::string line : trimmed_lines(short_names(text))) {
        if (!line.ends_with(';')) continue;
        // GCC leaves no space between a template's bracket and the member's name.
        const std::size_t before_name = line.find_last_of(" >)");
        if (before_name != std::string::npos && line[before_name] == '>')
            line.insert(before_name + 1, " ");
        frame += "  " + line + '\n';
    }
    return frame + "};\n";
}

} // namespace

std::optional<std::string_view> gcc_dump_of(std::string_view source_path) {
    const auto found =
        std::ranges::find(gcc_dumps(), fmt::format("{}.coro", source_path), &EmbeddedFile::path);
    return found != gcc_dumps().end() ? std::optional{found->text} : std::nullopt;
}

std::vector<LoweredCoroutine> tidy_gcc_dump(std::string_view dump) {
    constexpr std::string_view ramp_heading = "\nRamp function:\n";
    std::vector<LoweredCoroutine> coroutines;
    for (std::size_t at = dump.find(ramp_heading); at != std::string_view::npos;
         at = dump.find(ramp_heading, at + 1)) {
        const std::string_view one = dump.substr(at, dump.find("\nFunction ", at) - at);
        const std::string_view ramp = section(one, ramp_heading, "\nFrame type:\n");
        const std::string name = last_word(ramp.substr(0, ramp.find('(')));
        coroutines.push_back(
            {.name = name,
             .frame = frame_of(section(one, "\nFrame type:\n", "\nActor/resumer:\n")),
             .ramp = function_of(ramp, name, ""),
             .actor =
                 function_of(section(one, "\nActor/resumer:\n", "\nDestroyer:\n"), name, ".actor"),
             .destroyer = function_of(section(one, "\nDestroyer:\n", ""), name, ".destroy")});
    }
    return coroutines;
}

} // namespace tracecmp::views
