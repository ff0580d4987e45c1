#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tracecmp::inspect {

/// A C++ type as DWARF describes it, with typedefs and `const` seen through. Types refer to one
/// another, and last as long as the program.
struct Type {
    enum class Kind : std::uint8_t {
        boolean,
        character,
        signed_integer,
        unsigned_integer,
        floating,
        enumeration,
        pointer,
        reference,
        array,
        record,
        opaque, ///< Such as a union, of which nothing says which member is alive.
    };
    struct Member {
        std::string name;
        const Type* type = nullptr;
        std::size_t offset = 0;
        bool is_public = true;
        /// That of the class that declares it.
        std::string_view file;

        /// Of a lambda's capture. GCC puts two underscores before it.
        [[nodiscard]] std::string_view capture_name() const {
            return std::string_view{name}.substr(name.starts_with("__") ? 2 : 0);
        }
    };

    Kind kind = Kind::opaque;
    /// Without namespaces.
    std::string name;
    std::size_t size = 0;
    /// Where a record is defined.
    std::string_view file;
    /// Of a pointer, a reference or an array; and of an enumeration, its underlying type.
    const Type* element = nullptr;
    /// What a pointer or a reference calls its element, which may be a typedef.
    std::string element_name;
    /// Of a record, with those of its bases and without bit-fields.
    std::vector<Member> members;
    std::map<std::int64_t, std::string> enumerators;

    /// Whether it is a lambda's, whose members are its captures.
    [[nodiscard]] bool is_closure() const { return name == "lambda"; }
    [[nodiscard]] bool is_handle() const {
        return kind == Kind::record && name.starts_with("coroutine_handle<");
    }
    [[nodiscard]] bool is_view() const {
        return name == "string_view" || name.starts_with("span<");
    }
    [[nodiscard]] bool is_address() const {
        return kind == Kind::pointer || kind == Kind::reference;
    }
};

} // namespace tracecmp::inspect
