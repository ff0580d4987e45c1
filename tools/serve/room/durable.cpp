#include "tools/serve/room/durable.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "tools/support/files.hpp"
#include "tools/support/trouble.hpp"

namespace tracecmp::serve {
namespace {

void flush_to_disk(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const std::error_code error{fsync(descriptor) == 0 ? 0 : errno, std::generic_category()};
    close(descriptor);
    if (error) throw Trouble{"cannot write {}: {}", path.string(), error.message()};
}

} // namespace

void write_durably(const std::filesystem::path& file, std::string_view text) {
    const std::filesystem::path folder = file.parent_path();
    const std::filesystem::path draft = folder / fmt::format(".{}.new", file.filename().string());
    make_folder(folder);
    write_file(draft, text);
    flush_to_disk(draft);
    rename(draft, file);
    flush_to_disk(folder);
}

} // namespace tracecmp::serve
