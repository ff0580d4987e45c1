// `tracecmp serve` parses its flags into Settings, and then becomes a second program, the server.
// So whoever never serves a class does not wait for an HTTP library and an editor to be built.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/workshop/course.hpp"

namespace tracecmp::serve {

struct Settings {
    std::filesystem::path class_folder;
    /// What it leaves open stays as the class has it.
    workshop::CourseChoice course;
    std::string address = "127.0.0.1";
    /// 0 takes a free one.
    int port = 8023;
    /// How many run at once.
    int jobs = 1;
};

/// Replaces this process. Throws Trouble if the server was not built.
[[noreturn]] void become_server(const Settings& settings);

/// The way back, from the arguments that the server is started with.
Settings settings_from(const std::vector<std::string>& arguments);

} // namespace tracecmp::serve
