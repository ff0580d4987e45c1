#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tracecmp::trace {

/// An object or an opaque struct, known by its type. Addresses never enter a trace.
struct Reference {
    /// The type of a C++ port's object, which counts as the same as any other.
    static constexpr std::string_view any_type = "(object)";

    std::string type;
    // The rest is only for a script's state, whose `type` may also name the object or the method.
    /// The path at which the same object was met first, if that is another.
    std::string same_as;
    /// Of a C# lambda: a hash of its code.
    std::string lambda;
};

/// What is shown in place of a value, such as "unset".
struct Remark {
    std::string text;
};

/// A field's value, in either language. The monostate is null; vectors and colours are lists.
using Value = std::variant<std::monostate, bool, std::int64_t, float, double, std::string,
                           std::vector<float>, Reference, Remark>;

struct Field {
    /// A member of a member has a dotted name: "<>8__1.opensAt".
    std::string name;
    Value value;
};

/// A change at one place in what the scripts hold.
struct StateChange {
    /// "prices.Count", "stops[2].delay", "Door.opened".
    std::string path;
    /// Empty if the path no longer leads anywhere.
    std::optional<Value> value;
};

/// Empty unless it is a number of some type.
std::optional<double> as_number(const Value& value);

/// Bit for bit, except that all NaNs are equal.
bool same_float(float a, float b);

/// Numbers are compared by value, because JSON does not tell 1 from 1.0f.
bool same_value(const Value& a, const Value& b);

/// The shortest text that reads back as the same float; or NaN, Infinity or -Infinity.
std::string exact_text(float number);

/// With exact floats. Not yet safe for a terminal: see printable().
std::string to_text(const Value& value);

} // namespace tracecmp::trace
