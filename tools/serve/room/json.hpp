// JSON that comes from the network or from a job. It is read into structs at once, and never kept:
// to copy or print a value recurses, and its sender has chosen how deep it is.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "tools/serve/room/refusal.hpp"
#include "tools/support/files.hpp"

namespace tracecmp::serve {

/// Not trace::Json, which keeps its keys in order and so takes quadratic time to read many.
using Json = nlohmann::json;

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Throws a Refusal that shows the `shape` that was expected.
template <class Value> Value read_request(std::string_view body, std::string_view shape) {
    try {
        return Json::parse(body).get<Value>();
    } catch (const Json::exception&) {
        throw Refusal{Why::malformed, "the request must be JSON in UTF-8, of the form {}", shape};
    }
}

/// For the server's own files. Throws Trouble that names the file.
template <class Value> Value read_record(const std::filesystem::path& file) {
    try {
        return Json::parse(read_file(file)).get<Value>();
    } catch (const Json::exception& error) {
        throw Trouble{"{} is damaged: {}", file.string(), error.what()};
    }
}

template <class Value> Json or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json{};
}

} // namespace tracecmp::serve
