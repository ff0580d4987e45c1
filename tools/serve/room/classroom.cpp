#include "tools/serve/room/classroom.hpp"

#include <algorithm>
#include <set>

#include "tools/process/scratch_folder.hpp"
#include "tools/serve/room/durable.hpp"
#include "tools/serve/room/key.hpp"
#include "tools/serve/room/limits.hpp"
#include "tools/serve/room/names.hpp"
#include "tools/support/numbers.hpp"
#include "tools/support/text.hpp"
#include "tools/toolchain/kit.hpp"

namespace tracecmp::serve {
namespace {

namespace fs = std::filesystem;
using workshop::ClassLayout;
using workshop::Folder;

struct AttendeeRecord {
    std::string name;
    std::string key;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AttendeeRecord, name, key)

/// No attendee's id has a dot.
constexpr const char* instructor_id = ".instructor";

void check_version(const ClassLayout& layout) {
    const auto version = parse_whole(trimmed(read_file(layout.marker())));
    if (!version || *version < 1) {
        throw Trouble{"{} is damaged: it should hold the number {}", layout.marker().string(),
                      ClassLayout::version};
    }
    if (*version > ClassLayout::version) {
        throw Trouble{"{} says {}, and this tracecmp opens classes up to version {}: upgrade it",
                      layout.marker().string(), *version, ClassLayout::version};
    }
}

ClassLayout make_layout(const fs::path& folder, const workshop::CourseChoice& choice) {
    if (const ClassLayout layout{folder}; layout.exists()) {
        check_version(layout);
    } else if (Folder::is_at(folder) || exists(folder / workshop::course_file_name)) {
        throw Trouble{"{} is {}: give the class a folder of its own", folder.string(),
                      Folder::is_at(folder) ? "a learner's workshop" : "a course"};
    } else {
        workshop::open_course(choice); // A slip in --course leaves no folder behind.
        make_folder(layout.records());
        permissions(layout.records(), fs::perms::owner_all); // It has the keys.
        write_durably(layout.marker(), fmt::format("{}\n", ClassLayout::version));
    }
    return {canonical(folder)};
}

/// Jobs read the class's own copy, so the instructor's original may be edited meanwhile.
workshop::Course adopt_course(const ClassLayout& layout, const workshop::CourseChoice& choice) {
    const fs::path folder = layout.instructor();
    const auto so_far =
        Folder::is_at(folder) ? Folder::choice_at(folder) : workshop::CourseChoice{};
    const workshop::Course course = workshop::open_course(renewed_choice(choice, so_far));
    if (Folder::is_at(folder) && choice.place) {
        const workshop::Course old = workshop::open_course({so_far.place});
        if (!is_same_course(old, course)) {
            throw Trouble{"{} has the course '{}', so a class with '{}' needs a new folder",
                          layout.top.string(), old.title, course.title};
        }
    }
    Folder::create(folder, course);
    return Folder::open(folder).course();
}

Classroom::Keys stored_keys(const ClassLayout& layout) {
    if (!exists(layout.keys()))
        write_durably(layout.keys(), text_of(Classroom::Keys{new_key(), new_key()}));
    return read_record<Classroom::Keys>(layout.keys());
}

std::string stored_id(const ClassLayout& layout) {
    if (!exists(layout.id())) write_durably(layout.id(), new_key());
    return read_file(layout.id());
}

void write_record(const ClassLayout& layout, const std::string& id, const AttendeeRecord& record) {
    write_durably(layout.attendees() / (id + ".json"), text_of(record));
}

} // namespace

Classroom::Classroom(const fs::path& folder, const workshop::CourseChoice& choice)
    : layout_{make_layout(folder, choice)}, lock_{layout_.records()} {
    if (!lock_.try_alone())
        throw Trouble{"another `tracecmp serve` has the class {}: stop it first", folder.string()};
    course_ = std::make_shared<const workshop::Course>(adopt_course(layout_, choice));
    id_ = stored_id(layout_);
    keys_ = stored_keys(layout_);
    instructor_ = std::make_unique<Attendee>(instructor_id, "Instructor",
                                             Folder{layout_.instructor(), course_},
                                             layout_.records() / "instructor.json");

    make_folder(layout_.attendees());
    const std::set<fs::path> records{fs::directory_iterator{layout_.attendees()}, {}};
    for (const fs::path& file : records) {
        if (file.extension() != ".json") continue;
        const auto [name, key] = read_record<AttendeeRecord>(file);
        try {
            Folder::create(layout_.top / file.stem(), *course_);
        } catch (const std::runtime_error& trouble) {
            toolchain::announce(
                fmt::format("{} may lack some of the course: {}", name, trouble.what()));
        }
        seats_.push_back({open_attendee(file.stem(), name), key});
    }
}

std::unique_ptr<Attendee> Classroom::open_attendee(const std::string& id,
                                                   const std::string& name) const {
    return std::make_unique<Attendee>(id, name, Folder{layout_.top / id, course_},
                                      layout_.checks() / (id + ".json"));
}

std::optional<Caller> Classroom::holder_of(std::string_view key) {
    if (is_same_key(key, keys_.instructor)) return Caller{Role::instructor, instructor_.get()};
    if (is_same_key(key, keys_.attendees)) return Caller{Role::guest};
    const std::scoped_lock lock{mutex_};
    for (const Seat& seat : seats_) {
        if (is_same_key(key, seat.key)) return Caller{Role::attendee, seat.attendee.get()};
    }
    return std::nullopt;
}

std::string Classroom::free_id_for(std::string_view name) const {
    const std::string plain = folder_name_for(name);
    const auto is_taken = [&](const std::string& id) {
        return exists(symlink_status(layout_.top / id)) ||
               exists(layout_.attendees() / (id + ".json"));
    };
    std::string id = plain;
    for (int number = 2; is_taken(id); ++number) id = fmt::format("{}-{}", plain, number);
    return id;
}

Classroom::Joined Classroom::join(std::string_view typed) {
    const std::string name = checked_name(typed);
    const std::scoped_lock one_at_a_time{joining_};
    const std::vector<const Attendee*> others = attendees();
    const auto folded = [](const Attendee* it) { return folded_name(it->name); };
    if (std::ranges::contains(others, folded_name(name), folded)) {
        throw Refusal{Why::conflict,
                      "{} has already joined. If that is you, ask the instructor for a new link. "
                      "If not, add your surname",
                      name};
    }
    if (others.size() >= limits::attendees)
        throw Refusal{Why::forbidden, "the class is full, with {} attendees", limits::attendees};

    // It is made aside and moved into place, so that `workshop status` never meets half a folder.
    const process::ScratchFolder scratch{layout_.records()};
    Folder::create(scratch.path() / "folder", *course_);
    const std::string id = free_id_for(name);
    const std::string key = new_key();
    rename(scratch.path() / "folder", layout_.top / id);
    write_record(layout_, id, {name, key});
    const std::scoped_lock lock{mutex_};
    seats_.push_back({open_attendee(id, name), key});
    return {name, key};
}

Classroom::Seat& Classroom::seat_of(const std::string& id) {
    const auto seat = std::ranges::find(seats_, id, [](const Seat& it) { return it.attendee->id; });
    if (seat == seats_.end()) throw Refusal{Why::not_found, "there is no such attendee"};
    return *seat;
}

std::string Classroom::renew_key(const std::string& id) {
    const std::scoped_lock lock{mutex_};
    Seat& seat = seat_of(id);
    const std::string key = new_key();
    write_record(layout_, id, {seat.attendee->name, key});
    return seat.key = key;
}

std::vector<const Attendee*> Classroom::attendees() const {
    const std::scoped_lock lock{mutex_};
    return mapped(seats_, [](const Seat& it) -> const Attendee* { return it.attendee.get(); });
}

const Attendee& Classroom::attendee(const std::string& id) {
    const std::scoped_lock lock{mutex_};
    return *seat_of(id).attendee;
}

} // namespace tracecmp::serve
