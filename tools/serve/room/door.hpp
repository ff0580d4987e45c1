// What a request must pass before anything is stored or run. Each function throws a Refusal that
// names the cause. The sandbox does not rely on these checks, and they do not rely on it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/serve/room/json.hpp"

namespace tracecmp::serve {

/// A command line without the word tracecmp, and the files in the folder that it runs in.
struct Submission {
    std::map<std::string, std::string> files;
    std::vector<std::string> args;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Submission, files, args)

/// A source file's path that stays inside its folder, and is a valid name on Windows too.
void check_path(std::string_view path);
bool is_valid_path(std::string_view path);
void check_file(std::string_view path, std::string_view text);

/// A command that only computes, with flags that name no place outside the job's folder.
void check_arguments(const std::vector<std::string>& arguments);

/// Whether `check`, which calls one of those, refuses nothing.
bool passes(const auto& check) {
    try {
        check();
        return true;
    } catch (const Refusal&) {
        return false;
    }
}

Submission admit(std::string_view request_body);

} // namespace tracecmp::serve
