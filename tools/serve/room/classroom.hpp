// A class: its course, who is in it, and which key is whose. workshop/class_layout.hpp says how
// that is stored, so that the links and the work outlive the server.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tools/process/folder_lock.hpp"
#include "tools/serve/room/attendee.hpp"
#include "tools/workshop/class_layout.hpp"

namespace tracecmp::serve {

/// Each may do all that those before it may. A guest has the class's key, and no name yet.
enum class Role : std::uint8_t { guest, attendee, instructor };

struct Caller {
    Role role = Role::guest;
    /// Null for a guest. It lives as long as the classroom.
    Attendee* self = nullptr;
};

/// For any number of threads.
class Classroom {
public:
    struct Keys {
        std::string attendees;
        std::string instructor;
    };

    /// Makes the class if need be, and brings every folder up to date with the course. Throws
    /// Trouble, also if another server has the class.
    Classroom(const std::filesystem::path& folder, const workshop::CourseChoice& choice);

    [[nodiscard]] const workshop::ClassLayout& layout() const { return layout_; }
    /// Its `place` is what a job gives to --course.
    [[nodiscard]] const workshop::Course& course() const { return *course_; }
    /// A browser keeps its drafts under this. It is no secret, and stays when the keys change.
    [[nodiscard]] const std::string& id() const { return id_; }
    [[nodiscard]] const Keys& keys() const { return keys_; }

    /// Empty if the key is nobody's.
    [[nodiscard]] std::optional<Caller> holder_of(std::string_view key);

    struct Joined {
        std::string name;
        std::string key;
    };
    /// Throws a Refusal if the name is unfit or taken, or the class is full.
    Joined join(std::string_view typed);
    /// The old key stops working. Throws a Refusal if there is no such attendee.
    std::string renew_key(const std::string& id);

    /// Without the instructor.
    [[nodiscard]] std::vector<const Attendee*> attendees() const;
    /// Throws a Refusal if there is no such attendee.
    [[nodiscard]] const Attendee& attendee(const std::string& id);

private:
    struct Seat {
        std::unique_ptr<Attendee> attendee;
        std::string key;
    };

    [[nodiscard]] std::unique_ptr<Attendee> open_attendee(const std::string& id,
                                                          const std::string& name) const;
    [[nodiscard]] std::string free_id_for(std::string_view name) const;
    Seat& seat_of(const std::string& id);

    workshop::ClassLayout layout_;
    process::FolderLock lock_;
    std::shared_ptr<const workshop::Course> course_;
    std::string id_;
    Keys keys_;
    std::unique_ptr<Attendee> instructor_;

    /// Making a folder takes a while, and only those who join should wait for that.
    std::mutex joining_;
    mutable std::mutex mutex_;
    std::vector<Seat> seats_;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Classroom::Keys, attendees, instructor)

} // namespace tracecmp::serve
