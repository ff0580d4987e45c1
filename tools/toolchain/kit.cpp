#include "tools/toolchain/kit.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <unistd.h>

#include "kit_facts.hpp"
#include "tools/process/cache.hpp"
#include "tools/support/embedded.hpp"
#include "tools/support/text.hpp"
#include "tools/support/trouble.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::toolchain {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_of(std::string_view text) {
    const std::vector<std::string_view> lines = lines_in(text);
    return {lines.begin(), lines.end()};
}

std::string stamp_of(const fs::path& file) {
    return fmt::format("{} {} {}\n", file.string(), file_size(file),
                       last_write_time(file).time_since_epoch().count());
}

fs::path kit_folder() {
    const fs::path own = fs::read_symlink("/proc/self/exe").parent_path();
    // The server lies in that folder itself.
    return own.native().ends_with("/lib/tracecmp") ? own : own.parent_path() / "lib/tracecmp";
}

fs::path shared_folder() { return kit_folder() / "shared"; }

bool is_installed() { return is_directory(shared_folder()); }

bool uses_the_builds_compiler() {
    return !is_installed() && access(TRACECMP_KIT_COMPILER, X_OK) == 0;
}

void announce_skipped_compilers() {
    if (const std::string why = why_cxx_is_unsuitable(); !why.empty())
        announce(why + ", so it is not used");
    if (!is_installed() && access(TRACECMP_KIT_COMPILER, X_OK) != 0) {
        const std::string cause = std::generic_category().message(errno);
        announce(
            fmt::format("cannot run {}, the compiler that tracecmp was built with: {}; looking for "
                        "another",
                        TRACECMP_KIT_COMPILER, cause));
    }
}

std::vector<fs::path> our_libraries() {
    const fs::path folder = kit_folder();
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored}) {
        if (entry.path().extension() == ".a" || entry.path().extension() == ".o")
            files.push_back(entry.path());
    }
    if (files.empty()) throw Trouble{"C++ files need the libraries in {}", folder.string()};
    std::ranges::sort(files);
    return files;
}

void search_at_run_time(const fs::path& folder, std::vector<std::string>& link) {
    link.insert(link.end(), {"-Xlinker", "-rpath", "-Xlinker", folder});
}

void link_with_the_builds(std::vector<std::string>& link) {
    for (const fs::path library : lines_of(TRACECMP_KIT_LIBRARIES)) {
        link.push_back(library);
        search_at_run_time(library.parent_path(), link);
    }
}

/// The program joins code from two compilers, so it needs the libstdc++ of the later one.
void link_with_the_carried(const Gcc& gcc, std::vector<std::string>& link) {
    const auto later = gcc.major > __GNUC__ ? gcc.library("libstdc++.so") : std::nullopt;
    if (later) {
        search_at_run_time(later->parent_path(), link);
    } else {
        link.push_back(shared_folder() / "libstdc++.so.6");
    }
    for (const fs::directory_entry& entry : fs::directory_iterator{shared_folder()}) {
        const std::string name = entry.path().filename();
        if (name.starts_with("libfmt.") || name.starts_with("libdw.") ||
            name.starts_with("libutf8proc."))
            link.push_back(entry.path());
    }
    search_at_run_time(shared_folder(), link);
    link.emplace_back("-Wl,--disable-new-dtags"); // So that libdw finds its own there too.
}

std::map<std::string, std::string> kit_headers() {
    std::map<std::string, std::string> headers;
    for (const auto& [path, text] : embedded_files()) {
        if (path.ends_with(".hpp")) headers.emplace(path, text);
    }
    return headers;
}

Kit find_kit() {
    Kit kit{.compiler = TRACECMP_KIT_COMPILER, .measured_flags = lines_of(TRACECMP_KIT_FLAGS)};
    announce_skipped_compilers();
    std::optional<Gcc> other;
    if (!uses_the_builds_compiler()) {
        other = require_gcc();
        kit.compiler = other->program;
        kit.measured_flags = lines_of(TRACECMP_KIT_WANTED_FLAGS);
        std::erase_if(kit.measured_flags,
                      [&](const std::string& flag) { return !other->accepts(flag); });
    }
    kit.headers = process::unpacked(kit_headers());
    kit.compiler_stamp = stamp_of(kit.compiler);

    std::vector<std::string>& link = kit.link_arguments;
    link.emplace_back("-Wl,--start-group");
    for (const fs::path& library : our_libraries()) {
        kit.libraries_stamp += stamp_of(library);
        if (library.filename() == "watcher.o") {
            kit.watcher = library;
        } else if (library.filename() == "libtracecmp_calls.a") {
            kit.call_recorder = library;
        } else if (library.extension() == ".o") {
            kit.operator_new = library;
        } else {
            link.push_back(library);
        }
    }
    link.emplace_back("-Wl,--end-group");
    if (other && is_installed()) {
        link_with_the_carried(*other, link);
    } else {
        link_with_the_builds(link);
    }
    // Instrumented libraries need the sanitizers' runtime, however the user's file is compiled.
    if (TRACECMP_KIT_SANITIZED) link.emplace_back("-fsanitize=address,undefined");
    return kit;
}

} // namespace

void announce(std::string_view message) {
    std::fputs(("tracecmp: " + printable(message) + '\n').c_str(), stderr);
}

std::optional<Gcc> find_kit_compiler() {
    return uses_the_builds_compiler() ? gcc_at(TRACECMP_KIT_COMPILER) : find_gcc();
}

const Kit& require_kit() {
    static const Kit kit = find_kit();
    return kit;
}

const Gcc& kit_compiler() {
    static const Gcc gcc = gcc_at(require_kit().compiler).value_or(Gcc{require_kit().compiler});
    return gcc;
}

} // namespace tracecmp::toolchain
