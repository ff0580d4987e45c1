#include "tools/port/literals.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "coroutines/unity/text/string.hpp"
#include "tools/port/names.hpp"
#include "tools/support/utf8.hpp"

namespace tracecmp::port {
namespace {

std::string real_literal(const Type& type, std::string value) {
    const std::string limits = "std::numeric_limits<" + type.name + ">::";
    if (value == "NaN") return limits + "quiet_NaN()";
    if (value.ends_with("Infinity"))
        return (value.starts_with('-') ? "-" : "") + limits + "infinity()";
    std::ranges::replace(value, 'E', 'e');
    if (!value.contains('.') && !value.contains('e')) value += ".0";
    return type.is("float") ? value + 'f' : value;
}

std::string char_literal(int unit) {
    if (unit == '\'' || unit == '\\') return fmt::format("u'\\{:c}'", unit);
    if (unit == '\n') return "u'\\n'";
    return unit >= ' ' && unit <= '~' ? fmt::format("u'{:c}'", unit)
                                      : fmt::format("u'\\x{:04X}'", unit);
}

} // namespace

std::string constant_code(Translation& translation, TypeId type, const std::string& value) {
    const Type& it = translation.type(type);
    if (it.is_exception()) translation.refuse("an exception that is null");
    if (value == "null") return "nullptr";
    if (it.is("string")) return string_literal(bytes_of(value));
    if (it.is_number() || it.is("bool")) return number_literal(it, value);

    const std::string name = translation.spelling(type);
    const auto named = std::ranges::find(it.enumerators, value, &Type::Enumerator::value);
    if (named == it.enumerators.end()) return fmt::format("static_cast<{}>({})", name, value);
    if (it.is("KeyCode")) return fmt::format("KeyCode{{\"{}\"}}", named->name);
    return name + "::" + enumerator_name(it, named->name);
}

std::string number_literal(const Type& type, const std::string& value) {
    if (type.is_real()) return real_literal(type, value);
    if (type.is("char")) return char_literal(std::stoi(value));
    // C++ has no negative literals, and the lowest number has no positive twin.
    if (type.is("int") && value == "-2147483648") return "std::numeric_limits<int>::min()";
    if (value == "-9223372036854775808") return "std::numeric_limits<std::int64_t>::min()";
    if (type.is("long")) return "std::int64_t{" + value + '}';
    if (type.is("ulong")) return "std::uint64_t{" + value + "U}";
    return type.is("uint") ? value + 'U' : value;
}

std::string bytes_of(const std::string& value) {
    unity::BasicString<unity::OwnedText> text = "";
    for (const auto unit : std::views::split(value, ' '))
        text += static_cast<char16_t>(std::stoi(std::string{unit.begin(), unit.end()}));
    return std::string{unity::Text{text}.bytes()};
}

std::string string_literal(std::string_view bytes) {
    const bool is_readable = printable(bytes) == bytes;
    std::string literal = "\"";
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        if (byte == '"' || byte == '\\' || (byte == '?' && literal.ends_with('?')))
            literal += {'\\', byte};
        else if (const std::size_t at = std::string_view{"\n\r\t"}.find(byte);
                 at != std::string_view::npos)
            literal += {'\\', "nrt"[at]};
        else if ((code >= ' ' && code <= '~') || (code > 127 && is_readable))
            literal += byte;
        else
            literal += fmt::format("\\{:03o}", code);
    }
    return literal + (bytes.contains('\0') ? "\"_text" : "\"");
}

} // namespace tracecmp::port
