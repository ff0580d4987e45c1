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
    serve::Work& work = classroom.holder_of(key).value_or({}).self->work;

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
    CHECK(room.reads(work.save("lib/a.cpp", "another tab", first).backup) == "one tab");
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
