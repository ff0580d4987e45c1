#include "tests/tools/lower/random_iterators.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include <fmt/format.h>

#include "tests/tools/lower/random_data.hpp"

namespace tracecmp::testing {
namespace {

using Block = std::vector<RandomStatement>;
using Part = RandomStatement::Part;
using Names = std::vector<std::string>;

/// What is in scope at some place, and what C# allows there.
struct Context {
    int depth = 0;
    Names numbers;   ///< May be assigned.
    Names constants; ///< The variables of a foreach.
    Names texts;
    Names pairs;
    Names functions;
    Names labels;
    Names cells;
    Names data_functions;
    bool has_this = false;
    bool is_in_struct = false;
    bool may_yield = true;
    bool may_end = true;
    bool may_break = false;
    bool may_continue = false;
};

class Generator : Dice {
public:
    Generator(std::uint32_t seed, Constructs constructs)
        : Dice{seed}, is_portable_{constructs == Constructs::portable} {}

    RandomIterator iterator() {
        const bool is_static = chance(20);
        const bool is_struct = chance(15) && !is_portable_;
        const bool is_generic = chance(10) && !is_portable_;
        Context context{.numbers = {"p", "q"},
                        .texts = {"s"},
                        .has_this = !is_static,
                        .is_in_struct = is_struct};
        RandomIterator made{
            is_struct ? "struct" : "class",
            fmt::format("{}{} Run{}(int p = 1, string s = \"s\", int q = 2)",
                        is_static ? "static " : "",
                        is_portable_ ? one_of({"IEnumerator", "IEnumerator", "IEnumerable<long>"})
                                     : one_of({"IEnumerator", "IEnumerable", "IEnumerator<int>",
                                               "IEnumerable<long>"}),
                        is_generic ? "<T>" : ""),
            {line("Random.InitState({});", below(1'000'000))}};
        if (is_portable_) made.body.push_back(line("{}", data_locals));
        if (is_generic) made.body.push_back(line("T item = default;"));
        const Block rest = block(context);
        made.body.insert(made.body.end(), rest.begin(), rest.end());
        if (is_generic) made.body.push_back(line("Log(item);"));
        made.body.push_back(line("yield return 0;"));
        return made;
    }

private:
    Block block(Context context) {
        ++context.depth;
        Block statements;
        // A label may be jumped to from anywhere in its block, so no declaration follows it.
        const std::string label = chance(12) ? fresh("end") : "";
        if (!label.empty()) context.labels.push_back(label);
        for (std::size_t left = 1 + below(context.depth == 1 ? 6 : 4); left > 0; --left)
            statements.push_back(statement(context));
        if (!label.empty()) statements.push_back(line("{}: Log({});", label, below(100)));
        return statements;
    }

    RandomStatement statement(Context& context) {
        if (is_portable_ && chance(30)) return about_data(context);
        const std::size_t roll = below(context.depth > 3 ? 65 : 100);
        if (roll < 18 && context.may_yield) return line("yield return {};", number(context));
        if (roll < 36) return declaration(context);
        if (roll < 56) return effect(context);
        if (roll < 65) return jump(context);
        if (roll < 77) return loop(context);
        if (roll < 89) return guarded(context);
        return choice(context);
    }

    RandomStatement about_data(Context& context) {
        const DataScope scope{context.numbers, context.cells, context.data_functions};
        const std::string name = fresh("d");
        const std::size_t roll = below(context.depth > 3 ? 18 : 20);
        if (roll < 16) return line("{}", random_data_statement(*this, scope, name));
        if (roll < 18) {
            context.data_functions.push_back(name);
            return line("{}", random_data_function(*this, scope, name));
        }
        Context inside = context;
        inside.cells.push_back(name);
        inside.may_break = inside.may_continue = true;
        return {{around(fmt::format("foreach (Cell {} in {})", name, one_of({"cells", "cellList"})),
                        inside)}};
    }

    RandomStatement declaration(Context& context) {
        const std::string value = number(context);
        const std::string name = fresh("v");
        const auto declared = [&](Names& kind,
                                  fmt::format_string<const std::string&, const std::string&> form) {
            kind.push_back(name);
            return RandomStatement{{{fmt::format(form, name, value)}}};
        };
        switch (kind_below(11, /*unportable=*/{2, 4})) {
        case 0: return declared(context.texts, "string {} = \"t\" + ({});");
        case 1: return declared(context.pairs, "Pair {0}; {0}.a = {1}; {0}.b = 0;");
        case 2: return declared(context.pairs, "var {} = (a: {}, b: 1);");
        case 3: return declared(context.numbers, "Give({1}, out var {0});");
        case 4: return declared(context.numbers, "var ({}, _) = ({}, 0);");
        case 5: return declared(context.numbers, "int {0}; if (Coin()) {0} = {1}; else {0} = 0;");
        case 6:
        case 7: return function(context, name);
        default: return declared(context.numbers, "int {} = {};");
        }
    }

    RandomStatement function(Context& context, const std::string& name) {
        Context inside = context;
        inside.has_this = context.has_this && !context.is_in_struct;
        const std::string value =
            chance(30) ? fmt::format("{} += {}", one_of(context.numbers), number(inside))
                       : number(inside);
        context.functions.push_back(name);
        if (chance(35)) return line("int {}() => {};", name, value);
        return line("Func<int> {0} = () => {1}; Keep({0});", name, value);
    }

    RandomStatement effect(const Context& context) {
        switch (below(9)) {
        case 0: return line("Risk();");
        case 1: return line("Log({});", one_of(context.texts));
        case 2: return line("{} = \"u\" + ({});", one_of(context.texts), number(context));
        case 3:
        case 4:
            return line("{} {}= {};", one_of(context.numbers), one_of({"", "", "+"}),
                        number(context));
        case 5:
            if (context.pairs.empty()) return line("CallKept();");
            if (chance(30)) return line("Log({});", one_of(context.pairs));
            return line("{}.{} = {};", one_of(context.pairs), one_of({"a", "b"}), number(context));
        case 6:
            if (context.has_this) return line("own += {};", number(context));
            [[fallthrough]];
        default: return line("Log({});", number(context));
        }
    }

    RandomStatement jump(const Context& context) {
        Names jumps{"throw new Exception(\"thrown\");"};
        if (context.may_end) jumps.emplace_back("yield break;");
        if (context.may_break) jumps.insert(jumps.end(), 3, "break;");
        if (context.may_continue) jumps.insert(jumps.end(), 3, "continue;");
        for (const std::string& label : context.labels)
            jumps.insert(jumps.end(), 2, fmt::format("goto {};", label));
        return line("{}{}", chance(90) ? fmt::format("if (Rare() && {}) ", condition(context)) : "",
                    one_of(jumps));
    }

    RandomStatement loop(Context context) {
        const std::string name = fresh("i");
        const std::string test = condition(context);
        if (chance(10)) {
            context.may_break = context.may_continue = false;
            return {{around(name + ':', context), {fmt::format("if (Coin()) goto {};", name)}}};
        }
        context.may_break = context.may_continue = true;
        switch (below(8)) {
        case 0: return {{around(fmt::format("while (Coin() && {})", test), context)}};
        case 1: return {{around("do", context), {"while (Coin());"}}};
        case 2: return {{{"while (true) { if (!Coin()) break;"}, around("", context), {"}"}}};
        case 3:
            context.numbers.push_back(name);
            return {{around(fmt::format("while (Give(3, out int {}) && Coin())", name), context)}};
        case 4:
        case 5:
            context.constants.push_back(name);
            return {{around(fmt::format("for (int {0} = 0; {0} < 2; {0}++)", name), context)}};
        default:
            context.constants.push_back(name);
            const Names collections{"new[] { 1, 2 }", "new List<int> { 3, 4 }",
                                    "Numbers()",      "\"ab\"",
                                    "new int[1, 2]",  "new ArrayList { 5 }"};
            const std::string& collection = collections[kind_below(6, /*unportable=*/{3, 4, 5})];
            return {{around(fmt::format("foreach (int {} in {})", name, collection), context)}};
        }
    }

    RandomStatement guarded(const Context& context) {
        Context cleanup = context;
        cleanup.may_yield = cleanup.may_end = cleanup.may_break = cleanup.may_continue = false;
        cleanup.labels.clear();
        Context caught = context;
        caught.may_yield = false;
        switch (kind_below(9, /*unportable=*/{2, 3, 4})) {
        case 0: return {{around("try", caught), around("catch (Exception)", caught)}};
        case 1:
            return {{around("try", caught),
                     around(is_portable_ ? "catch"
                                         : fmt::format("catch (Exception {0}) when ({0} != null)",
                                                       fresh("e")),
                            caught),
                     finally(cleanup)}};
        case 2:
            return {{around(fmt::format("using (new {}())", one_of({"Held", "Lent"})), context)}};
        case 3:
            return {{{fmt::format("{{ using var {} = new Held();", fresh("u"))},
                     around("", context),
                     {"}"}}};
        case 4: return {{around("lock (new object())", context)}};
        default: return {{around("try", context), finally(cleanup)}};
        }
    }

    RandomStatement choice(Context context) {
        const std::string test = fmt::format("if ({})", condition(context));
        switch (below(5)) {
        case 0: return {{around(test, context)}};
        case 1: return {{around(test, context), around("else", context)}};
        case 2: return {{around("", context)}};
        default: break;
        }
        context.may_break = true;
        return {{around(fmt::format("switch (({}) % 3) {{ case 0:", number(context)), context),
                 around(one_of({"break; case 1:", "goto case 1; case 1:"}), context),
                 around(one_of({"break; case 2: case -1:", "break; default:",
                                "goto default; default:"}),
                        context),
                 {"break; }"}}};
    }

    std::string condition(const Context& context) {
        switch (below(8)) {
        case 0: return fmt::format("(Coin() || Give(1, out {}))", one_of(context.numbers));
        case 1: return fmt::format("(Coin() && ({} = 4) > 0)", one_of(context.numbers));
        case 2: return fmt::format("!({} > 3)", number(context));
        default: return "Coin()";
        }
    }

    std::string number(const Context& context) {
        const std::size_t roll = below(20);
        if (roll < 3) return fmt::format("{} + {}", number(context), number(context));
        if (roll < 4) return fmt::format("(Coin() ? {} : {})", number(context), number(context));
        if (roll < 7 && !context.pairs.empty()) return one_of(context.pairs) + one_of({".a", ".b"});
        if (roll < 10 && !context.functions.empty()) return one_of(context.functions) + "()";
        if (roll < 12 && !context.constants.empty()) return one_of(context.constants);
        if (roll == 12 && context.has_this) return "own";
        if (roll == 14 && chance(40)) {
            const std::string selector = number(context);
            const std::string first = number(context);
            return fmt::format("(({}) switch {{ 1 => {}, _ => {} }})", selector, first,
                               number(context));
        }
        if (roll == 13) return one_of(context.texts) + ".Length";
        return one_of(context.numbers);
    }

    /// Mono crashes on a finally block that begins with a loop, if the method passes a Cell.
    /// docs/reference/runtimes.md has that fault.
    Part finally(const Context& context) {
        Part part = around("finally", context);
        if (is_portable_) part.block.insert(part.block.begin(), line("Log(\"finally\");"));
        return part;
    }

    Part around(std::string text, const Context& context) {
        return {std::move(text), true, block(context)};
    }

    template <class... Values>
    static RandomStatement line(fmt::format_string<Values...> form, Values&&... values) {
        return {{{fmt::format(form, std::forward<Values>(values)...)}}};
    }

    std::string fresh(std::string_view stem) { return fmt::format("{}{}", stem, ++names_); }
    std::size_t kind_below(std::size_t limit, const std::vector<std::size_t>& unportable) {
        const std::size_t kind = below(limit);
        return is_portable_ && std::ranges::contains(unportable, kind)
                   ? kind_below(limit, unportable)
                   : kind;
    }

    bool is_portable_;
    int names_ = 0;
};

void write(const Block& block, int depth, std::string& text) {
    for (const RandomStatement& statement : block) {
        for (const Part& part : statement.parts) {
            text +=
                fmt::format("{:{}}{}{}\n", "", 2 * depth, part.text, part.has_block ? " {" : "");
            write(part.block, depth + 1, text);
            if (part.has_block) text += fmt::format("{:{}}}}\n", "", 2 * depth);
        }
    }
}

/// Each block that differs from this one by one statement, which is gone or has only a block left.
std::vector<Block> smaller(const Block& block) {
    std::vector<Block> all;
    for (std::ptrdiff_t i = 0; i < std::ssize(block); ++i) {
        Block& without = all.emplace_back(block);
        without.erase(without.begin() + i);
        const std::vector<Part>& parts = block.begin()[i].parts;
        for (std::size_t n = 0; n < parts.size(); ++n) {
            if (!parts[n].has_block) continue;
            Block& unwrapped = all.emplace_back(block);
            unwrapped.insert(unwrapped.erase(unwrapped.begin() + i), parts[n].block.begin(),
                             parts[n].block.end());
            for (Block& inner : smaller(parts[n].block))
                all.emplace_back(block).begin()[i].parts[n].block = std::move(inner);
        }
    }
    return all;
}

} // namespace

std::string RandomIterator::text() const {
    std::string text = heading + " {\n";
    write(body, 1, text);
    return text + "}\n";
}

RandomIterators random_iterators(std::uint32_t first_seed, std::uint32_t count,
                                 Constructs constructs) {
    RandomIterators iterators;
    for (std::uint32_t i = 0; i < count; ++i)
        iterators.push_back(Generator{first_seed + i, constructs}.iterator());
    return iterators;
}

std::uint32_t random_setting(const char* name, std::uint32_t usual) {
    const char* text = std::getenv(name);
    return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : usual;
}

std::string file_of(const RandomIterators& iterators) {
    std::string text = R"(using System; using System.Collections; using System.Collections.Generic;
using Random = UnityEngine.Random; using static Helpers;
struct Pair { public int a, b; public override string ToString() => a + "," + b; }
class Held : IDisposable { public void Dispose() { Log("held"); Risk(); } }
struct Lent : IDisposable { int times; public void Dispose() => Log("lent " + ++times); }
class Sequence : IEnumerable<int>, IEnumerator<int> {
    public int Current { get; set; }
    object IEnumerator.Current => Current;
    public bool MoveNext() { Risk(); return ++Current < 3; }
    public void Reset() { }
    public void Dispose() => Log("walked");
    public IEnumerator<int> GetEnumerator() => this;
    IEnumerator IEnumerable.GetEnumerator() => this;
}
static class Helpers {
    static Func<int> older, newer;
    public static bool Coin() => Random.value < 0.6f;
    public static bool Rare() => Random.value < 0.4f;
    public static void Log(object value) => UnityEngine.Debug.Log(value);
    public static void Risk() { if (Random.value < 0.1f) throw new Exception("risk"); }
    public static bool Give(int value, out int given) => (given = value) != 0;
    public static void Keep(Func<int> function) => (older, newer) = (newer, function);
    public static void CallKept() => Log(older?.Invoke());
    public static IEnumerable<int> Numbers() => new Sequence();
}
)";
    for (std::size_t i = 0; i < iterators.size(); ++i)
        text +=
            fmt::format("{} C{} {{ int own;\n{}}}\n", iterators[i].owner, i, iterators[i].text());
    return text;
}

std::string script_of(const RandomIterators& iterators) {
    std::string text = R"(using System; using System.Collections; using System.Collections.Generic;
using UnityEngine; using Random = UnityEngine.Random; using static Helpers; using static Data;
struct Pair { public int a, b; public override string ToString() => a + "," + b; }
static class Helpers {
    static Func<int> older, newer;
    public static bool Coin() => Random.value < 0.6f;
    public static bool Rare() => Random.value < 0.4f;
    public static void Log(long value) => Debug.Log(value);
    public static void Log(string value) => Debug.Log(value);
    public static void Log(Pair value) => Debug.Log(value);
    public static void Risk() { if (Random.value < 0.1f) throw new Exception("risk"); }
    public static bool Give(int value, out int given) => (given = value) != 0;
    public static void Keep(Func<int> function) { older = newer; newer = function; }
    public static void CallKept() => Log(older?.Invoke() ?? -1);
    public static IEnumerable<int> Numbers() {
        try { for (int i = 1; i < 3; i++) { Risk(); yield return i; } } finally { Log("walked"); }
    }
    public static IEnumerator Walk(IEnumerable<long> numbers) {
        foreach (long number in numbers) { Log(number); yield return null; }
    }
}
public class Script : MonoBehaviour { int own;
)";
    std::string starts;
    for (std::size_t i = 0; RandomIterator iterator : iterators) {
        const std::string name = fmt::format("Run{}", i++);
        iterator.heading.replace(iterator.heading.find("Run"), 3, name);
        text += iterator.text();
        const bool is_sequence = iterator.heading.contains("IEnumerable");
        starts += fmt::format("StartCoroutine({}({}()));\n", is_sequence ? "Walk" : "", name);
    }
    return text + "void Start() {\n" + starts + "} }\n" + std::string{data_declarations};
}

RandomIterator shrunk(const RandomIterator& failing, const FindFailure& find_failure) {
    RandomIterators candidates;
    for (Block& body : smaller(failing.body))
        candidates.push_back({failing.owner, failing.heading, std::move(body)});
    std::ranges::stable_sort(candidates, {},
                             [](const RandomIterator& it) { return it.text().size(); });
    for (const auto some : candidates | std::views::chunk(16)) {
        const RandomIterators batch{some.begin(), some.end()};
        if (const std::size_t found = find_failure(batch); found < batch.size())
            return shrunk(batch[found], find_failure);
    }
    return failing;
}

} // namespace tracecmp::testing
