// What the server takes. docs/reference/server.md states these; the sandbox has its own caps.
#pragma once

#include <cstddef>

namespace tracecmp::serve::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

inline constexpr std::size_t request_bytes = mebibyte;
inline constexpr std::size_t file_bytes = 256 * kibibyte;
inline constexpr std::size_t path_bytes = 200;
inline constexpr std::size_t path_parts = 5;
inline constexpr std::size_t job_files = 32;
inline constexpr std::size_t arguments = 64;
inline constexpr std::size_t argument_bytes = 1024;

inline constexpr std::size_t attendees = 200;
inline constexpr std::size_t name_length = 40;
/// Of one attendee. The bytes include backups, and leave out the copy of the course.
inline constexpr std::size_t work_files = 300;
inline constexpr std::size_t work_bytes = 32 * mebibyte;
inline constexpr std::size_t snippets_of_attendee = 100;

/// What a file counts for: whole blocks, and at least one, so that empty files are not free.
constexpr std::size_t on_disk(std::size_t bytes) {
    constexpr std::size_t block = 4 * kibibyte;
    return ((bytes / block) + 1) * block;
}

/// How many attendees may wait in the queue. As many jobs with the class's key may wait beside
/// them.
inline constexpr std::size_t waiting_jobs = 64;

} // namespace tracecmp::serve::limits
