// The BodyPrinter's part for the statements that have others in them: if, loops, switch and try.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/lower/walk.hpp"
#include "tools/port/body_printer.hpp"
#include "tools/port/names.hpp"
#include "tools/support/mapped.hpp"

namespace tracecmp::port {

using lower::Block;

namespace {

/// Whether it is printed with a label, a loop or an `if` in front. `a?.B();` and `a ??= b;` are.
bool has_heading(const lower::Statement& statement) {
    if (const auto* plain = statement.as<lower::Evaluate>())
        return plain->expression.kind == Expression::Kind::if_not_null ||
               plain->expression.is(Expression::Kind::compound, "??");
    if (const auto* jump = statement.as<lower::Jump>()) return jump->condition.has_value();
    return statement.is<lower::Label, lower::If, lower::Loop, lower::Foreach>();
}

} // namespace

void BodyPrinter::print_if(const lower::If& test, const std::string& condition,
                           std::string_view lead) {
    const std::string heading = fmt::format("{}if ({})", lead, condition);
    if (!test.otherwise && lead.empty()) {
        controlled(heading, test.then);
        return;
    }
    put(heading + " {");
    print(test.then);
    if (test.otherwise) {
        print_else(*test.otherwise);
    } else {
        out_.add("}");
    }
}

/// It makes an `else if`, unless the condition of that needs a temporary.
void BodyPrinter::print_else(const Block& otherwise) {
    const bool is_alone = otherwise.statements.size() == 1 && otherwise.variables.empty();
    const auto* next = is_alone ? otherwise.statements.front().as<lower::If>() : nullptr;
    if (next == nullptr) {
        out_.add("} else {");
        print(otherwise);
        out_.add("}");
        return;
    }
    line_ = otherwise.statements.front().line;
    comments_.add_leading(line_, out_, /*with_blank_lines=*/false);
    ExpressionPrinter::Statements before;
    const Code condition =
        expressions_.root(next->condition, {}, can_declare_temporaries() ? &before : nullptr);
    if (!before.empty()) out_.add("} else {");
    for (const std::string& statement : before) put(statement);
    print_if(*next, condition.text, before.empty() ? "} else " : "");
    if (!before.empty()) out_.add("}");
}

void BodyPrinter::print_loop(const lower::Loop& loop, const std::string& first_clause) {
    // Each iteration has new variables, which shows only if a lambda keeps one.
    if (std::ranges::any_of(loop.iteration.variables,
                            [&](VariableId id) { return scope_.is_shared(id); })) {
        if (loop.kind != lower::Loop::Kind::while_loop)
            translation_.refuse(
                "a lambda that keeps a variable from the heading of a `for` or a `do`");
        put("while (true) {");
        for (const VariableId id : loop.iteration.variables) declare_ahead(id);
        if (loop.condition) put(fmt::format("if (!({})) break;", text_of(*loop.condition)));
        print(loop.body);
        out_.add("}");
        return;
    }
    if (!loop.iteration.variables.empty()) put("{");
    for (const VariableId id : loop.iteration.variables) declare_ahead(id);
    const std::string condition = loop.condition ? text_of(*loop.condition) : "";
    if (loop.kind == lower::Loop::Kind::do_loop) {
        put("do {");
        print(loop.body);
        out_.add(fmt::format("}} while ({});", condition));
    } else if (loop.kind == lower::Loop::Kind::while_loop) {
        controlled(fmt::format("while ({})", condition), loop.body);
    } else {
        const auto steps = mapped(loop.steps, [&](const Expression& step) {
            return text_of(step, ExpressionPrinter::Role::step);
        });
        controlled(fmt::format("for ({}{}{};{}{})", first_clause, condition.empty() ? "" : " ",
                               condition, steps.empty() ? "" : " ", fmt::join(steps, ", ")),
                   loop.body);
    }
    if (!loop.iteration.variables.empty()) out_.add("}");
}

void BodyPrinter::print_foreach(const lower::Foreach& loop) {
    std::string range = text_of(loop.collection, ExpressionPrinter::Role::range);
    const auto* item = loop.iteration.statements.back().as<lower::Declare>();
    if (item == nullptr || item->value->kind != Expression::Kind::subject) {
        translation_.refuse(item == nullptr ? "a deconstruction"
                                            : "a foreach that casts each item");
        print(loop.body);
        return;
    }
    if (translation_.is_machine() && translation_.type(loop.collection.type).is("IEnumerable"))
        range = "Walk{" + range + '}';
    // A copy is wanted: the loop's body may change the collection's item.
    const VariableId id = item->variable;
    const std::string type = scope_.type_of(method_.variables[id].type);
    controlled(fmt::format("for ({}{} {} : {})", scope_.attribute_of(id),
                           scope_.is_shared(id) ? "Shared<" + type + '>' : type, scope_.name_of(id),
                           range),
               loop.body);
}

// In C# the sections share one scope. In C++ a variable must be a section's own, or come before the
// switch.
void BodyPrinter::print_switch(const lower::Switch& choice) {
    std::vector<Lines> labels;
    const std::string selector = selector_of(choice, labels);
    const auto& sections = choice.sections;
    std::vector<std::vector<VariableId>> own(sections.size());
    std::vector<VariableId> common;
    for (const VariableId id : choice.scope.variables) {
        const auto has_it = [&](const lower::Switch::Section& it) {
            return declares(it.body, id) || mentions(scope_.uses, it.body, id);
        };
        if (std::ranges::count_if(sections, has_it) == 1)
            own.begin()[std::ranges::find_if(sections, has_it) - sections.begin()].push_back(id);
        else
            common.push_back(id);
    }
    if (!common.empty()) put("{");
    for (const VariableId id : common) declare_ahead(id);

    put(fmt::format("switch ({}) {{", selector));
    bool has_default = false;
    for (std::size_t i = 0; const lower::Switch::Section& section : sections) {
        out_.add(labels[i]);
        has_default |=
            std::ranges::any_of(section.cases, [](const auto& it) { return !it.pattern; });
        if (section.label && labels_.jumped_to.contains(*section.label))
            out_.add(method_.labels[*section.label] + ':');
        const std::size_t first = out_.size();
        if (print(section.body, own[i], /*ends_scope=*/false) || !own[i].empty()) enclose(first);
        ++i;
    }
    // Without one, a compiler warns of each value of an enum that has no case.
    if (!has_default) out_.add("default:\nbreak;");
    out_.add("}");
    if (!common.empty()) out_.add("}");
}

// C++ can switch only on a number.
//
//     switch (case_of(name, {"up", "down"})) { case 0: … case 1: … }
std::string BodyPrinter::selector_of(const lower::Switch& choice, std::vector<Lines>& labels) {
    const Code selector = value_of(choice.selector);
    const Type& type = translation_.type(choice.selector.type);
    const bool is_on_text = type.is("string") || type.is("KeyCode");
    if (!is_on_text && !type.is_whole() && type.kind != Type::Kind::enumeration)
        translation_.refuse("a switch on a " + type.name);
    translation_.spelling(choice.selector.type);

    std::vector<Code> texts;
    for (const lower::Switch::Section& section : choice.sections) {
        Lines& own = labels.emplace_back();
        for (const lower::Switch::Case& one : section.cases) {
            translation_.place.line = section.line;
            if (!one.pattern) {
                own.add("default:");
            } else if (one.pattern->kind == Expression::Kind::pattern) {
                translation_.refuse("a pattern, or a deconstruction");
            } else {
                texts.push_back({text_of(*one.pattern)});
                own.add("case " +
                        (is_on_text ? std::to_string(texts.size() - 1) : texts.back().text) + ':');
            }
        }
    }
    return is_on_text ? call("case_of", {selector, braced("", texts)}).text : selector.text;
}

// The finally block becomes a guard, whose destructor runs it. finally.hpp has the reasons.
void BodyPrinter::print_try(const lower::Try& attempt, bool is_last) {
    if (!attempt.finally) {
        print_handlers(attempt);
        return;
    }
    guard_names_.insert(method_.names.own.begin(), method_.names.own.end());
    const std::string guard = take_name("cleanup", guard_names_);
    const bool is_run_early = may_throw(*attempt.finally);
    if (!is_last) put("{");
    const Lines action = statements_of(*attempt.finally);
    const std::string opening =
        fmt::format("{}Finally {}{{[&] {{", is_run_early ? "" : "const ", guard);
    if (action.size() == 1 && action.front().comment.empty()) {
        put(fmt::format("{} {} }}}};", opening, action.front().code));
    } else {
        put(opening);
        out_.add(action);
        out_.add("}};");
    }

    ++open_guards_;
    if (is_run_early) out_.add("try {");
    if (!attempt.catches.empty())
        print_handlers(attempt);
    else if (is_run_early)
        print(attempt.body);
    else
        print_nested(attempt.body, /*is_last=*/true);
    --open_guards_;
    if (is_run_early) out_.add(fmt::format("}} catch (...) {{\n{}.run();\nthrow;\n}}", guard));
    if (!is_last) out_.add("}");
}

void BodyPrinter::print_handlers(const lower::Try& attempt) {
    put("try {");
    print(attempt.body);
    for (const Block& handler : attempt.catches) {
        out_.add(fmt::format("}} {} {{", heading_of(handler)));
        print(handler);
    }
    if (attempt.fault) {
        out_.add("} catch (...) {");
        print(*attempt.fault);
        out_.add("throw;");
    }
    out_.add("}");
}

std::string BodyPrinter::heading_of(const Block& handler) {
    const lower::Catch& heading = *catch_in(handler);
    translation_.place.line = handler.statements.front().line;
    if (heading.filter) {
        translation_.place.line = heading.filter->line;
        translation_.refuse(
            fmt::format("the filter `when ({})`", quoted(method_, *heading.filter)));
    }
    const bool is_named = heading.variable && scope_.uses.read.contains(*heading.variable);
    return fmt::format("catch (const {}&{})",
                       heading.type ? scope_.type_of(*heading.type) : "Exception",
                       is_named ? ' ' + scope_.name_of(*heading.variable) : "");
}

/// Whether it has a `throw`, or calls the user's code, which may have one.
bool BodyPrinter::may_throw(const Block& block) {
    const auto can_throw = [&](const Expression& node) {
        using enum Expression::Kind;
        const bool is_users = node.member && translation_.member(*node.member).is_users &&
                              !translation_.member(*node.member).is_field();
        // What the passes have added calls a Dispose, or another finally block.
        return is_users || node.kind == invocation || node.kind == local_call ||
               node.kind == well_known || expressions_.may_throw(node);
    };
    return any_node(block, can_throw) ||
           any_statement(block, std::mem_fn(&lower::Statement::is<lower::Exit>));
}

/// A body of one short statement goes on the line of its heading.
void BodyPrinter::controlled(const std::string& heading, const Block& body) {
    put(heading + " {");
    const std::size_t opening = out_.size() - 1;
    print(body);
    constexpr std::size_t longest_joined = 84;
    const bool is_short = out_.size() == opening + 2 && out_.back().comment.empty() &&
                          body.variables.empty() && !any_statement(body, has_heading) &&
                          out_[opening].code.size() + out_.back().code.size() <= longest_joined;
    if (!is_short) {
        out_.add("}");
        return;
    }
    const std::string statement = out_.back().code;
    out_.pop_back();
    out_.back().code.replace(out_.back().code.size() - 1, 1, statement);
}

} // namespace tracecmp::port
