#include <span>

#include <fmt/ranges.h>

#include "tools/support/text.hpp"
#include "tools/views/listing/gcc_text.hpp"

namespace tracecmp::views {
namespace {

/// Its lines are a count, the function, the object that is made, and then the arguments.
std::string as_call(std::vector<std::string> lines) {
    std::erase(lines, "");
    if (lines.size() < 3) return joined(lines, " ");
    std::string function = lines[1];
    std::span arguments = std::span{lines}.subspan(3);
    if (function.starts_with("__ct_") && !arguments.empty()) {
        // A constructor. Its first argument is a null `this`, as in "(struct Wait *)".
        function = arguments[0].substr(0, arguments[0].rfind(" *"));
        function.erase(0, function.find_last_of("( ") + 1);
        arguments = arguments.subspan(1);
    }
    return fmt::format("{} ({})", function, fmt::join(arguments, ", "));
}

/// Its lines are the body, the one statement that cleans up, and the variable that is cleaned.
std::string as_try_finally(std::vector<std::string> lines) {
    lines.pop_back();
    std::erase(lines, "");
    if (lines.empty()) return {};
    auto cleanup = lines.end() - 1;
    for (int depth = 0; cleanup != lines.begin(); --cleanup) {
        depth += (*cleanup == "}" ? 1 : 0) - (*cleanup == "{" ? 1 : 0);
        if (depth == 0 && *cleanup != "{") break;
    }
    return fmt::format("try\n{{\n{}\n}}\nfinally\n{{\n{}\n}}",
                       fmt::join(lines.begin(), cleanup, "\n"),
                       fmt::join(cleanup, lines.end(), "\n"));
}

std::string as_cpp(std::string_view kind, const std::string& contents) {
    if (kind == "aggr_init_expr") return as_call(trimmed_lines(contents));
    if (kind == "cleanup_stmt") return as_try_finally(trimmed_lines(contents));
    if (kind == "empty_class_expr") return "{}";
    // A handler is the last thing in its try_block.
    if (kind == "try_block") return "try\n{\n" + contents + "\n}";
    if (kind == "handler") return "}\ncatch (...)\n{\n" + contents;
    return std::string{trimmed(contents)};
}

class Reader {
public:
    explicit Reader(std::string_view text) : rest_{text} {}

    /// Up to `closer`, which is passed and left out; or to the end, if that is empty.
    std::string read_until(std::string_view closer) {
        std::string out;
        while (!rest_.empty()) {
            if (!closer.empty() && take(closer)) break;
            read_one(out);
        }
        return out;
    }

private:
    bool take(std::string_view prefix) {
        if (!rest_.starts_with(prefix)) return false;
        rest_.remove_prefix(prefix.size());
        return true;
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void read_one(std::string& out) {
        if (take("<<< Unknown tree: ")) {
            const std::string_view kind = take(rest_.find_first_of(" \n"));
            out += as_cpp(kind, read_until(" >>>"));
        } else if (take("<<cleanup_point ")) {
            out += trimmed(read_until(">>"));
        } else if (take("TARGET_EXPR <")) {
            take(rest_.find(' ') + 1); // The temporary's name.
            out += read_until(">");
        } else if (take("NON_LVALUE_EXPR <") || take("SAVE_EXPR <")) {
            out += read_until(">");
        } else if (const std::size_t length = operator_length(out); length > 0) {
            out += take(length);
        } else if (take("<")) { // Template arguments, or a name such as <retval>.
            out += fmt::format("<{}>", take(closing_bracket(rest_, '<', '>')));
            take(1);
        } else {
            out += take(token_length(rest_));
        }
    }

    /// Of an operator that comes next and has an angle bracket in it; otherwise 0.
    [[nodiscard]] std::size_t operator_length(std::string_view before) const {
        for (const std::string_view name : {" < ", " <= ", " << ", " > ", " >= ", " >> ", "->"}) {
            if (rest_.starts_with(name)) return name.size();
        }
        return before.ends_with("operator") ? rest_.find_first_not_of("<=>") : 0;
    }

    std::string_view rest_;
};

} // namespace

std::string unwrap_trees(std::string_view dump) { return Reader{dump}.read_until({}); }

} // namespace tracecmp::views
