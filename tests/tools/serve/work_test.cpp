#include "tools/serve/room/work.hpp"

#include "tests/support/folder.hpp"
#include "tools/serve/room/classroom.hpp"
#include "tools/serve/room/limits.hpp"
#include "tools/serve/room/snippets.hpp"

namespace tracecmp::testing::work_test {
namespace {

struct Class {
    Folder top;
    serve::Classroom classroom{top / "class", {}};
    std::string key = classroom.join("Ada").key;
    serve::Work& work = classroom.holder_of(key).value_or(serve::Caller{}).self->work;

    [[nodiscard]] std::string reads(const std::optional<std::string>& path) const {
        return read_file(top / "class/ada" / path.value_or("no backup"));
    }
};

TEST_CASE("A text that the saving page has not seen goes to backups", "[serve]") {
    const Class room;
    serve::Work& work = room.work;
    const std::string first = work.save("lib/a.cpp", "first", {}).revision;
    CHECK_FALSE(work.save("lib/a.cpp", "one tab", first).backup);
    CHECK_FALSE(work.save("lib/a.cpp", "one tab", first).backup); // Sent again, with no reply.
    const serve::Saved clash = work.save("lib/a.cpp", "another tab", first);
    CHECK(room.reads(clash.backup) == "one tab");
    CHECK(clash.replaced == "one tab");
    CHECK(room.reads(work.save("lib/a.cpp", "meant as new", {}).backup) == "another tab");
    CHECK(room.reads(work.remove("lib/a.cpp")) == "meant as new");
    CHECK_FALSE(exists(room.top / "class/ada/lib"));

    const workshop::Exercise& exercise = room.classroom.course().exercise("lower_fade");
    work.save("lower_fade.cpp", "mine", {});
    CHECK(room.reads(work.reset(exercise).backup) == "mine");
    CHECK(room.reads("lower_fade.cpp") == exercise.starter);
    CHECK(work.everything().at("backups/a.1.cpp") == "one tab");
    CHECK_FALSE(work.files().contains("backups/a.1.cpp"));
}

TEST_CASE("An attendee cannot change the course, or fill the disk", "[serve]") {
    const Class room;
    serve::Work& work = room.work;
    CHECK_THROWS_WITH(work.save("material/solutions/lower_fade.cpp", "", {}),
                      ContainsSubstring("keeps for itself"));
    for (const char* path : {"course.yaml/a.cpp", "workshop.track/a.cpp", "README.md/a.cpp"})
        CHECK_THROWS_WITH(work.save(path, "", {}), ContainsSubstring("keeps for itself"));
    room.top.write("class/ada/notes.txt", "");
    CHECK_THROWS_WITH(work.save("notes.txt/a.cpp", "", {}), ContainsSubstring("is a file"));
    CHECK_THROWS_WITH(work.save("a.cpp", "\x01\x02", {}), ContainsSubstring("is not text"));
    CHECK_THROWS_WITH(work.remove("lower_fade.cpp"), ContainsSubstring("is an exercise"));
    CHECK_THROWS_WITH(work.save("Lower_Fade.cpp", "", {}), ContainsSubstring("the same file"));

    const std::string revision = work.save("a.cpp", "kept", {}).revision;
    room.top.write("class/ada/backups/old.1.cpp", "");
    resize_file(room.top / "class/ada/backups/old.1.cpp", serve::limits::work_bytes);
    CHECK_THROWS_WITH(work.save("b.cpp", "", {}), ContainsSubstring("your folder is full"));
    CHECK_THROWS_WITH(work.save("a.cpp", "stale", {}), ContainsSubstring("your folder is full"));
    CHECK(room.reads("a.cpp") == "kept");
    CHECK_NOTHROW(work.save("a.cpp", "edited", revision));

    serve::Snippets snippets{room.top / "snippets"};
    const auto share = [&](const char* author, std::size_t number) {
        return snippets.share(author, {{}, {std::to_string(number)}});
    };
    const std::string first = share("ada", 0);
    for (std::size_t number = 1; number < serve::limits::snippets_of_attendee; ++number)
        room.top.write(fmt::format("snippets/ada/{}.json", number), "{}");
    CHECK(share("ada", 0) == first);
    CHECK_THROWS_WITH(share("ada", 1), ContainsSubstring("the limit"));
    CHECK(snippets.find(share("bob", 1)).args == Words{"1"});
}

TEST_CASE("A verdict covers the headers too, and an older check never replaces a newer",
          "[serve]") {
    Class room;
    const workshop::Exercise& exercise = room.classroom.course().exercise("lower_fade");
    serve::Checks checks{room.top / "checks.json", room.work};
    room.work.save("lower_fade.cpp", R"(#include "lib/a.hpp")", {});
    room.work.save("lib/a.hpp", R"(#include "b.h")", {});
    for (const char* path : {"lib/b.h", "unused.hpp"}) room.work.save(path, "", {});
    const auto attempt = room.work.attempt_at(exercise);
    CHECK(mapped(attempt, [](const auto& it) { return it.first; }) ==
          Words{"lib/a.hpp", "lib/b.h", "lower_fade.cpp"});

    checks.note(exercise, 2, attempt, true, "");
    checks.note(exercise, 1, attempt, false, "slow");
    room.work.save("unused.hpp", "changed", {});
    CHECK(checks.progress_in(exercise).state == "solved");
    room.work.save("lib/b.h", "changed", {});
    CHECK(checks.progress_in(exercise).state == "edited");
}

TEST_CASE("One attendee's damaged folder does not keep a class from starting", "[serve]") {
    const Folder top;
    const std::string key = serve::Classroom{top / "class", {}}.join("Ada").key;
    top.write("class/ada/workshop.version", "?");
    CHECK(serve::Classroom{top / "class", {}}.holder_of(key).has_value());
}

TEST_CASE("A class keeps its track when its course is named again", "[serve]") {
    const Folder top;
    CHECK(serve::Classroom{top / "class", {.track = "unity"}}.course().track == "unity");
    CHECK(serve::Classroom{top / "class", {.place = "builtin"}}.course().track == "unity");
}

TEST_CASE("Joining never takes over a folder that is there", "[serve]") {
    Class room;
    room.top.write("class/bob/notes.txt", "the instructor's");
    for (const char* name : {"Bob", "Ada!", "李明", "王芳"}) room.classroom.join(name);
    CHECK(mapped(room.classroom.attendees(), &serve::Attendee::id) ==
          Words{"ada", "bob-2", "ada-2", "attendee", "attendee-2"});
    CHECK_FALSE(exists(room.top / "class/bob/workshop.version"));
}

} // namespace
} // namespace tracecmp::testing::work_test
