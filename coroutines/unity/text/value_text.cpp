#include "coroutines/unity/text/value_text.hpp"

#include "coroutines/unity/text/number_format.hpp"

namespace tracecmp::engine {
namespace {

/// "(1.00, 2.00)"
std::string tuple_text(std::initializer_list<float> parts, std::string_view format,
                       std::string_view usual_format) {
    if (format.empty()) format = usual_format;
    std::string text;
    for (const float part : parts) {
        text += text.empty() ? "(" : ", ";
        text += format == "R" ? unity::exact_text(part) : unity::to_text(part, format);
    }
    return text + ')';
}

} // namespace

std::string to_text(Vector2 value, std::string_view format) {
    return tuple_text({value.x, value.y}, format, "F2");
}

std::string to_text(Vector3 value, std::string_view format) {
    return tuple_text({value.x, value.y, value.z}, format, "F2");
}

std::string to_text(Quaternion value, std::string_view format) {
    return tuple_text({value.x, value.y, value.z, value.w}, format, "F5");
}

std::string to_text(Color value, std::string_view format) {
    return "RGBA" + tuple_text({value.r, value.g, value.b, value.a}, format, "F3");
}

std::string to_text(Color32 value, std::string_view /*format*/) {
    const auto whole = [](std::uint8_t channel) { return static_cast<float>(channel); };
    return "RGBA" +
           tuple_text({whole(value.r), whole(value.g), whole(value.b), whole(value.a)}, "", "F0");
}

} // namespace tracecmp::engine

namespace tracecmp::unity {

std::string enum_text(std::int64_t value,
                      std::initializer_list<std::pair<std::int64_t, std::string_view>> names) {
    for (const auto& [number, name] : names) {
        if (number == value) return std::string{name};
    }
    return std::to_string(value);
}

} // namespace tracecmp::unity
