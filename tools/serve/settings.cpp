#include "tools/serve/settings.hpp"

#include <cerrno>
#include <system_error>

#include <unistd.h>

#include "tools/support/trouble.hpp"

namespace tracecmp::serve {

void become_server(const Settings& settings) {
    const std::filesystem::path server =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
        "lib/tracecmp/server";
    execl(server.c_str(), server.c_str(), settings.class_folder.c_str(),
          settings.course.place.value_or("").c_str(), settings.course.track.value_or("").c_str(),
          settings.address.c_str(), std::to_string(settings.port).c_str(),
          std::to_string(settings.jobs).c_str(), nullptr);
    throw Trouble{"cannot run {}: {}. In a checkout, `./tracecmp serve` builds it", server.string(),
                  std::generic_category().message(errno)};
}

Settings settings_from(const std::vector<std::string>& arguments) {
    if (arguments.size() != 6) throw Trouble{"start this program with `tracecmp serve`"};
    const auto if_given = [](const std::string& word) {
        return word.empty() ? std::nullopt : std::optional{word};
    };
    return {arguments[0],
            {if_given(arguments[1]), if_given(arguments[2])},
            arguments[3],
            std::stoi(arguments[4]),
            std::stoi(arguments[5])};
}

} // namespace tracecmp::serve
