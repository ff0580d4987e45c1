#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tools/source/user_file.hpp"
#include "tools/subjects/cpp_subject.hpp"

namespace tracecmp::testing::cpp_file_test {
namespace {

using Json = nlohmann::ordered_json;

/// `body` is line 4.
std::string effect_with(std::string_view body, std::string_view entry = "TRACECMP_EFFECT(play)") {
    return fmt::format("#include \"tools/entry/entry.hpp\"\nusing namespace tracecmp::awaitable;\n"
                       "Task play(Behaviour& self) {{\n{}\nco_return; }}\n{}\n",
                       body, entry);
}

Json first_scene(const Ran& ran) { return ran.json()["variants"][0]["frames"][0]["scene"]; }

TEST_CASE("A copy of a catalog effect, in any style, is traced just as the catalog's is",
          "[files]") {
    const auto [variant, path] =
        GENERATE(table<std::string, std::string>({{"lowered", "lowered"},
                                                  {"generator", "coroutines/generator"},
                                                  {"awaitable", "coroutines/awaitable"}}));
    const Folder folder;
    folder.write(
        "mine.cpp",
        read_file(source_dir() / path / "effects/shake.cpp") +
            fmt::format("TRACECMP_EFFECT(tracecmp::{}::shake, duration, magnitude)", variant));

    const Ran ran = folder.tracecmp({"Shake", "mine.cpp", "--variants", variant, "--format", "json",
                                     "--set", "magnitude=2", "--seed", "7", "--dt", "0.01,0.03"});
    CHECK(ran.status == 0);
    const Json variants = ran.json()["variants"];
    REQUIRE(variants.size() == 2);
    CHECK(variants[1]["name"] == "mine.cpp");
    CHECK(variants[1]["style"] == variant);
    CHECK(variants[1]["allocations"]["count"] == variants[0]["allocations"]["count"]);
    CHECK(variants[1]["layouts"].size() == 1);
    const Json step = variants[1]["frames"][1]["steps"][0];
    CHECK(step["line"] == variants[0]["frames"][1]["steps"][0]["line"]);
    CHECK(step["fields"]["magnitude"] == 2.0);
}

TEST_CASE("A plain generator, a task of one's own and a runner of one's own can be effects",
          "[files]") {
    const auto [file, allocations] = GENERATE(table<std::string, int>(
        {{"fade_plain.cpp", 1}, {"fade_own_task.cpp", 1}, {"fade_own_runner.cpp", 3}}));
    const Ran ran = tracecmp({"Fade", sample(file), "--format", "json"});
    CHECK(ran.status == 0);
    const Json mine = ran.json()["variants"][1];
    CHECK(mine["frame_count"] == 11);
    CHECK(mine["allocations"]["count"] == allocations);
    CHECK(mine["allocations"]["leaked"]["count"] == 0);
    // GCC numbers a local, as in alpha_2_3.
    CHECK(std::ranges::count(mine["frames"][1]["steps"][0]["fields"], Json(0.9)) == 1);

    const Ran stopped = tracecmp({"Fade", sample(file), "--stop-at", "3", "--format", "json"});
    CHECK(stopped.status == 0);
    CHECK(stopped.json()["variants"][1]["allocations"]["frees"] == allocations);
}

TEST_CASE("Parameters come from --set, or else from the entry line", "[files]") {
    const Words run{sample("parameters.cpp"), "--format", "json", "--set", "counts=1,2"};
    const Json plain = first_scene(tracecmp(run));
    CHECK(plain["position"] == Json{1, 2, 3});
    CHECK(plain["color"] == Json{1, 0, 0, 1});
    CHECK(plain["text"] == "Hello, \"you\"");

    Words more = run;
    for (const char* setting : {"offset=1/2,0,0", "tint=#0000ff00", "label=Olé", "twice=true",
                                "target.position=3,0,0", "transform.position=0,5,0"})
        more.insert(more.end(), {"--set", setting});
    const Json set = first_scene(tracecmp(more));
    CHECK(set["position"] == Json{1, 5, 0});
    CHECK(set["color"] == Json{0, 0, 1, 0});
    CHECK(set["text"] == "Olé");
    CHECK(set["objects"]["target"]["position"] == Json{3, 1, 0});
}

TEST_CASE("A missing, misspelt or ill-typed parameter is refused with the flag to use", "[files]") {
    const std::string file = sample("parameters.cpp");
    check_refused(tracecmp({file}), "add --set counts=1,2,3");
    const auto with = [&](const std::string& setting) {
        return tracecmp({file, "--set", "counts=1", "--set", setting});
    };
    check_refused(with("ofset=1,0,0"), "did you mean offset?");
    check_refused(with("offset=1"), "--set offset must be a vector");
    check_refused(with("offset.x=1"), "offset is set as a whole");
    check_refused(with("tint=#12345g"), "must be a colour");
    check_refused(with("twice=2"), "true or false");
    check_refused(with("counts=1,x"), "--set counts");
    check_refused(with("target=1"), "--set target.position=1,0,0");
    check_refused(with("target.mass=1"), "target has position");
}

TEST_CASE("The first compiler error is given at the user's own line", "[files]") {
    const auto [text, line, message] = GENERATE(table<std::string, int, std::string>(
        {{effect_with("self.color.a = alpha;"), 4, "'alpha' was not declared"},
         {effect_with("auto task = std::make_unique<Task>(1);"), 4, "Task"},
         {effect_with("#include \"absent.hpp\""), 4, "absent.hpp"},
         {effect_with("[] { void absent(); absent(); }();"), 4,
          "undefined reference to `absent()'"},
         {effect_with("", "TRACECMP_EFFECT(play, speed)"), 6, "play takes 0 parameters"},
         {effect_with("", "int f(Behaviour&); TRACECMP_EFFECT(f)"), 6, "an effect must return"},
         {effect_with("", "Task f(); TRACECMP_EFFECT(f)"), 6, "first parameter is a reference"},
         {effect_with("", "Task f(Behaviour&, int*); TRACECMP_EFFECT(f, p)"), 6, "--set can fill"},
         {effect_with("", ""), 0, "end the file with a line such as TRACECMP_EFFECT"}}));
    const Folder folder;
    folder.write("my effect.cpp", text);
    try {
        subjects::cpp_subject(folder / "my effect.cpp");
        FAIL("it compiled: " << text);
    } catch (const toolchain::CompileError& error) {
        INFO(error.output);
        CHECK(error.first.path == folder / "my effect.cpp");
        CHECK(error.first.line == line);
        CHECK_THAT(error.first.message, ContainsSubstring(message));
    }
}

TEST_CASE("A task that is made and never started gets the compiler's warning", "[files]") {
    const Folder folder;
    folder.write("a.cpp", effect_with("if (!self.enabled) play(self);"));
    const Ran ran = folder.tracecmp({"a.cpp"});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.err, ContainsSubstring("a.cpp: line 4: ignoring return"));
}

TEST_CASE("A program is reused until the file, or a header beside it, changes", "[files]") {
    const Folder folder;
    create_directory(folder / "a #1 $x");
    const std::string file = "a #1 $x/a.cpp";
    const std::string header = "a #1 $x/my step.hpp";
    folder.write(file,
                 "#include \"my step.hpp\"\n" + effect_with("self.transform.position.x = step;"));
    const auto program = [&] {
        return compile_cpp(source::read_source(folder / file), toolchain::Recipe{}).executable;
    };

    folder.write(header, "constexpr float step = 1;");
    const std::filesystem::path first = program();
    const auto made = last_write_time(first);
    folder.write(header, "constexpr float step = 2;");
    CHECK(first_scene(folder.tracecmp({file, "--format", "json"}))["position"][0] == 2);
    folder.write(header, "\nconstexpr float step = two;");
    check_refused(folder.tracecmp({file}), header + ":2: 'two' was not declared");

    folder.write(header, "constexpr float step = 1;");
    CHECK(program() == first);
    CHECK(last_write_time(first) == made);
}

TEST_CASE("C++ and JSON may have a byte order mark, be UTF-16, and end lines as Windows does",
          "[files]") {
    const auto saved_forms = [](const std::string& utf8) {
        Words forms{"\xEF\xBB\xBF" + utf8, "\xFF\xFE", "\xFE\xFF"};
        for (const char16_t unit : std::filesystem::path{utf8}.u16string()) {
            const auto low = static_cast<char>(unit & 0xFFU);
            const auto high = static_cast<char>(unit >> 8U);
            forms[1] += {low, high};
            forms[2] += {high, low};
        }
        return forms;
    };
    const auto [name, text] = GENERATE(table<std::string, std::string>(
        {{"A.CPP", "// Windows\r\n" + effect_with(R"(self.set_text("Olé 🎮");)")},
         {"a.json", "{\"frames\":\r\n[{\"scene\": {\"text\": \"Olé 🎮\"}}]}"}}));
    const Folder folder;
    for (const std::string& bytes : saved_forms(text)) {
        folder.write(name, bytes);
        CHECK(first_scene(folder.tracecmp({name, "--format", "json"}))["text"] == "Olé 🎮");
    }
    folder.write(name, saved_forms(text)[1].substr(2));
    check_refused(folder.tracecmp({name}), "must be saved as UTF-8");
}

TEST_CASE("A C++ file's name reaches no shell, and is no flag to the compiler", "[files]") {
    const std::string name =
        GENERATE("-o x.cpp", "@it's \"$(touch made)\" `touch made`;\\\n\x1b\xff.cpp");
    const Folder folder;
    folder.write(name, read_file(sample("fade_plain.cpp")));
    const Ran ran = folder.tracecmp({"Fade", "--", name});
    CHECK(ran.status == 0);
    CHECK_FALSE(ran.out.contains('\x1b'));

    folder.write(name, effect_with("oops;"));
    check_refused(folder.tracecmp({"--", name}), ".cpp:4: 'oops' was not declared");
    CHECK(std::ranges::distance(std::filesystem::directory_iterator{folder / ""}) == 1);
}

} // namespace
} // namespace tracecmp::testing::cpp_file_test
