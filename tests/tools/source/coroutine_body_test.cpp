// Which locals of a coroutine are alive at a place in its text.
#include "tools/source/coroutine_body.hpp"

#include "tests/support/program.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::testing::coroutine_body_test {
namespace {

/// Those that are alive at the `@` of a function with these statements.
std::string alive_at_mark(const std::string& statements) {
    const std::string line = "struct S { Task f(int p) const { " + statements + " } };";
    source::CoroutineText text{line};
    const source::Position mark{1, static_cast<int>(line.find('@')) + 1};
    const source::Body* body = text.body_around(mark);
    REQUIRE(body != nullptr);
    Words names;
    for (const source::Local& local : body->locals) {
        if (local.is_alive_at(mark)) names.emplace_back(local.name);
    }
    return joined(names, " ");
}

} // namespace

TEST_CASE("A local is alive from the end of its initializer to the end of its scope", "[source]") {
    CHECK(alive_at_mark("int a; { int b; } @; int c;") == "a");
    CHECK(alive_at_mark("int a = 1, *b = @, c;") == "a");
    CHECK(alive_at_mark("Pair a{1, @};").empty());
    CHECK(alive_at_mark("for (int i = 0; i < n; ++i) @;") == "i");
    CHECK(alive_at_mark("for (int i = 0; i < n; ++i) f(i); @;").empty());
    CHECK(alive_at_mark("for (auto all = f(); const auto& one : all) { @; }") == "all one");
    CHECK(alive_at_mark("if (auto a = f()) { int b; } else if (int c = 1; c) { @; }") == "a c");
    CHECK(alive_at_mark("if constexpr (x) [[likely]] { int a; } do { int b; } while (x); @;")
              .empty());
    CHECK(alive_at_mark("switch (x) { case A::b: { int a; } default: int b; @; }") == "b");
    CHECK(alive_at_mark("try { int a; } catch (const std::exception& error) { @; }") == "error");
}

TEST_CASE("A declaration is told from an expression", "[source]") {
    CHECK(alive_at_mark(
              "std::map<int, std::array<int, (2 > 1)>> a; const ::T* const b{}; decltype(a) c(a); "
              "alignas(8) char d[4]; auto e = f<g, h>(i); @;") == "a b c d e");
    CHECK(alive_at_mark(
              "a = b; c->d = 1; *e = 2; std::cin >> f; std::cout << g; h(i); n::j(k); delete l; "
              "co_yield m; static int o; if (p && q[0] == 1 && r == 2) { @; }")
              .empty());
}

TEST_CASE("A #pragma hides no statement", "[source]") {
    source::CoroutineText text{"Task f() {\n#pragma GCC unroll 4\nfor (;;) { int a; }\nint b;\n}"};
    const source::Body* body = text.body_around({4, 1});
    REQUIRE(body != nullptr);
    CHECK(mapped(body->locals, &source::Local::line) == std::vector{4, 3});
}

TEST_CASE("A lambda has locals of its own", "[source]") {
    CHECK(alive_at_mark("auto a = [&](int q) { int b; return b; }; @;") == "a");
    CHECK(alive_at_mark("int a; f([]() -> Task { while (x) { int b; @; } });") == "b");
}

TEST_CASE("Text with unmatched brackets is read to its end", "[source]") {
    for (const char* broken :
         {"f() { ) ; for ( } ] ", "f() { case ; } {{{", "f() { int a, ; if", "} f() { do }"}) {
        source::CoroutineText text{broken};
        const source::Body* body = text.body_around({1, 8});
        CHECK((body == nullptr || body->locals.size() <= 1));
    }
}

} // namespace tracecmp::testing::coroutine_body_test
