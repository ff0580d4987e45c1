#include "tools/port/file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/port/names.hpp"
#include "tools/source/lexer.hpp"
#include "tools/support/names.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::port {
namespace {

constexpr auto descriptions = std::to_array<std::string_view>(
    {"each coroutine is the state machine that Roslyn makes of it",
     "each coroutine is a std::generator", "each coroutine is an awaitable Task"});

class FileWriter {
public:
    FileWriter(Translation& translation, const Contents& contents)
        : translation_{translation}, contents_{contents} {
        for (const auto& [id, code] : contents.members) members_.push_back(id);
        std::ranges::stable_sort(members_, {}, [&](MemberId id) {
            const Member& member = translation_.member(id);
            return std::pair{member.place, member.ordinal};
        });
        for (const TypeId id : translation_.types_taken() | std::views::reverse) order(id);
    }

    Lines write() && {
        const std::string name_space = stem_of(translation_, contents_.script_class);
        add_opening(name_space);
        for (const TypeId id : translation_.types_taken()) {
            if (translation_.type(id).kind == Type::Kind::enumeration) add_enum(id);
        }
        add_forward_declarations();
        for (const MemberId id : members_) out_.add(contents_.members.at(id).forward_declarations);
        for (const TypeId id : classes_) add_class(id);

        for (const auto part : {&MemberCode::classes, &MemberCode::definitions}) {
            out_.add_blank();
            for (const MemberId id : members_) out_.add(contents_.members.at(id).*part);
        }
        out_.add_blank();
        add_csharp_names();
        out_.add(contents_.start);
        out_.add_blank();
        out_.add(description_of(translation_, contents_, classes_));
        out_.add_blank();
        out_.push_back({"}", "namespace " + name_space});
        return std::move(out_);
    }

private:
    /// A class comes after its base, and after the structs that it holds. Other than that, the
    /// script comes last.
    void order(TypeId id) {
        const Type& type = translation_.type(id);
        if (!type.is_users || type.kind == Type::Kind::enumeration || !ordered_.insert(id).second)
            return;
        if (type.base) order(*type.base);
        for (const MemberId member : members_of(id, /*are_fields=*/true)) {
            const TypeId held = translation_.member(member).type;
            if (translation_.type(held).kind == Type::Kind::structure) order(held);
        }
        classes_.push_back(id);
    }

    [[nodiscard]] std::vector<MemberId> members_of(TypeId owner, bool are_fields) const {
        std::vector<MemberId> own = members_;
        std::erase_if(own, [&](MemberId id) {
            const Member& member = translation_.member(id);
            return member.owner != owner || member.is_field() != are_fields;
        });
        return own;
    }

    void add_opening(const std::string& name_space) {
        const Script::File& file = translation_.script.files.front();
        int first_type_line = std::numeric_limits<int>::max();
        for (const Type& type : translation_.script.types) {
            if (type.is_users && type.place.file == 0)
                first_type_line = std::min(first_type_line, type.place.line);
        }
        Comments{file.comments, 0, first_type_line - 1, {}}.add_the_rest(out_);
        if (!out_.empty()) out_.add("//");

        const auto index = static_cast<std::size_t>(translation_.variant);
        add_paragraph(fmt::format("A port of {}, in which {}. Link it with tracecmp::unity, or "
                                  "compile it with -fwrapv -ffp-contract=off for C#'s arithmetic.",
                                  std::filesystem::path{file.path}.filename().string(),
                                  descriptions.at(index)));
        if (!contents_.left_out.empty())
            add_paragraph("Not ported, because nothing that was run uses them: " +
                          listed(contents_.left_out) + '.');
        const std::string_view variant = variant_names.at(index);
        out_.add(translation_.is_machine()
                     ? "#include \"lowered/runtime/script.hpp\""
                     : fmt::format("#include \"coroutines/{}/script.hpp\"", variant));
        out_.add(fmt::format("\nnamespace {} {{\n\nusing namespace tracecmp::{}::port;\n",
                             name_space, variant));
        for (const std::string& kind : translation_.kinds()) out_.add(kind);
        out_.add_blank();
    }

    void add_paragraph(const std::string& text) {
        constexpr std::size_t widest = 97;
        std::string line;
        for (const std::string_view word : split_list(text, ' ')) {
            if (!line.empty() && line.size() + 1 + word.size() > widest)
                out_.add_comment(std::exchange(line, {}));
            line.append(line.empty() ? "" : " ").append(word);
        }
        out_.add_comment(line);
    }

    void add_comments_of(const Type& type) {
        if (!type.is_users) return;
        Comments{translation_.script.files[type.place.file].comments,
                 type.place.line,
                 type.place.name_line,
                 {}}
            .add_the_rest(out_);
    }

    void add_enum(TypeId id) {
        const Type& type = translation_.type(id);
        const std::string name = translation_.class_name(id);
        std::vector<std::string> values;
        std::vector<std::string> names;
        for (long long next = 0; const auto& [enumerator, value] : type.enumerators) {
            const bool is_next = value == std::to_string(next);
            values.push_back(enumerator_name(type, enumerator) + (is_next ? "" : " = " + value));
            names.push_back(fmt::format("{{{}, \"{}\"}}", value, enumerator));
            next = std::strtoll(value.c_str(), nullptr, 10) + 1;
        }
        const std::string underlying = translation_.spelling(*type.base);
        add_comments_of(type);
        out_.add(fmt::format("enum class {}{} {{ {} }};", name,
                             underlying == "int" ? "" : " : " + underlying,
                             fmt::join(values, ", ")),
                 type.place);
        out_.add(fmt::format("inline std::string to_text({} value) {{\n"
                             "return enum_text(static_cast<std::int64_t>(value), {{{}}});\n}}\n",
                             name, fmt::join(names, ", ")));
    }

    void add_csharp_names() {
        for (const TypeId id : classes_) {
            const Type& type = translation_.type(id);
            const std::string name = translation_.class_name(id);
            if (name == type.name || type.is_static) continue;
            out_.add(fmt::format("const CSharpName<{}> {}{{{}}};", name,
                                 translation_.new_name("name_of_" + name),
                                 string_literal(type.name)));
        }
    }

    /// Of each class that an earlier one names.
    void add_forward_declarations() {
        std::set<std::string, std::less<>> named;
        for (const TypeId id : classes_) {
            const std::string name = translation_.class_name(id);
            if (named.contains(name)) out_.add("struct " + name + ';');
            for (const auto& [member, code] : contents_.members) {
                if (translation_.member(member).owner != id) continue;
                for (const Line& line : code.declarations) {
                    for (const source::Token& token :
                         source::tokenize(line.code, source::Language::cpp))
                        named.emplace(token.text);
                }
            }
        }
    }

    /// Any class becomes a script if it is the one that is run.
    [[nodiscard]] bool is_script(TypeId id) const {
        return translation_.type(id).kind == Type::Kind::component || id == contents_.script_class;
    }

    std::string base_of(TypeId id) {
        const Type& type = translation_.type(id);
        if (type.base && translation_.type(*type.base).is_users)
            return " : " + translation_.class_name(*type.base);
        if (is_script(id)) return " : MonoBehaviour";
        return type.kind == Type::Kind::structure || type.is_static ? "" : " : Counted";
    }

    void add_class(TypeId id) {
        const std::string name = translation_.class_name(id);
        out_.add_blank();
        add_comments_of(translation_.type(id));
        out_.add(fmt::format("struct {}{} {{", name, base_of(id)), translation_.type(id).place);
        for (const MemberId field : members_of(id, /*are_fields=*/true))
            out_.add(contents_.members.at(field).declarations);
        out_.add_blank();

        // C# can always make a struct with no arguments, and the inspector can make any class.
        std::set<bool> has_parameters;
        const std::vector<MemberId> methods = members_of(id, /*are_fields=*/false);
        for (const MemberId method : methods) {
            const Member& it = translation_.member(method);
            if (it.is_constructor() && it.body) has_parameters.insert(!it.parameters.empty());
        }
        if (has_parameters == std::set{true}) out_.add(name + "() = default;");
        if (const auto order = translation_.type(id).execution_order; order && is_script(id))
            out_.add(fmt::format("int execution_order() const override {{ return {}; }}", *order));
        for (const MemberId method : methods) out_.add(contents_.members.at(method).declarations);
        out_.add("};");
    }

    Translation& translation_;
    const Contents& contents_;
    /// In the order of the source.
    std::vector<MemberId> members_;
    std::vector<TypeId> classes_;
    std::set<TypeId> ordered_;
    Lines out_;
};

} // namespace

std::string stem_of(const Translation& translation, TypeId script_class) {
    // The capitals of an abbreviation stay together: UIFader gives ui_fader.
    std::string name = translation.type(script_class).name;
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    for (std::size_t i = name.size(); i-- > 1;) {
        const bool starts_word =
            i + 1 < name.size() && std::islower(translation.type(script_class).name[i + 1]) != 0;
        if (is_capital(name[i]) && is_capital(name[i - 1]) && !starts_word)
            name[i] = static_cast<char>(name[i] - 'A' + 'a');
    }
    std::string stem = marked_name(snake_case(name));
    if (stem.starts_with('_')) stem.erase(0, 1); // No such name may stand in the global namespace.
    return stem.append(variant_names.at(static_cast<std::size_t>(translation.variant)));
}

Lines whole_file(Translation& translation, const Contents& contents) {
    return laid_out(FileWriter{translation, contents}.write());
}

} // namespace tracecmp::port
