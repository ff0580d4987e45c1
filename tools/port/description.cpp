// The block at the end of a port, which lists what tracecmp may fill in, record and call.
// tools/entry/script.hpp defines its macros.
#include "tools/port/file.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tools/lower/walk.hpp"
#include "tools/port/literals.hpp"
#include "tools/support/text.hpp"

namespace tracecmp::port {
namespace {

class DescriptionWriter {
public:
    DescriptionWriter(Translation& translation, const Contents& contents,
                      const std::vector<TypeId>& classes)
        : translation_{translation}, contents_{contents}, classes_{classes} {}

    Lines write() && {
        out_.add_comment("What tracecmp fills in, records and calls. A game has no use for it.");
        out_.add("#ifdef TRACECMP_SCRIPT");
        out_.add("TRACECMP_LOG_LEVELS");
        describe(contents_.script_class, "TRACECMP_SCRIPT");
        for (const TypeId id : classes_) {
            const Type& type = translation_.type(id);
            if (id == contents_.script_class || type.is_static || type.is_abstract) continue;
            describe(id, type.kind == Type::Kind::component ? "TRACECMP_SCRIPT" : "TRACECMP_CLASS");
        }
        out_.add("#endif");
        return std::move(out_);
    }

private:
    /// Those that the class itself declares, in the order of the source.
    [[nodiscard]] std::vector<MemberId> own_fields_of(TypeId id) const {
        std::vector<MemberId> own;
        for (const MemberId member : contents_.members | std::views::keys) {
            const Member& it = translation_.member(member);
            if (it.owner == id && it.is_field()) own.push_back(member);
        }
        std::ranges::stable_sort(own, {},
                                 [&](MemberId it) { return translation_.member(it).place; });
        return own;
    }

    /// With those that it inherits, by their names in C#. One hides another of its name.
    [[nodiscard]] std::vector<MemberId> fields_of(TypeId id) const {
        const Type& type = translation_.type(id);
        std::vector<MemberId> fields;
        if (type.base && translation_.type(*type.base).is_users) fields = fields_of(*type.base);
        for (const MemberId field : own_fields_of(id)) {
            if (translation_.member(field).is_static) continue;
            std::erase_if(fields, [&](MemberId it) {
                return translation_.member(it).name == translation_.member(field).name;
            });
            fields.push_back(field);
        }
        return fields;
    }

    void describe(TypeId id, std::string_view macro) {
        const std::string name = translation_.class_name(id);
        Lines rows;
        for (const MemberId field : fields_of(id))
            rows.add(fmt::format("members.field(\"{}\", self.{});", translation_.member(field).name,
                                 translation_.name_of(field)));
        if (id == contents_.script_class) {
            add_statics(rows);
            add_entries(rows);
            add_handlers(rows);
        }
        out_.add(fmt::format("{}({}) {{{}", macro, name, rows.empty() ? "}" : ""));
        out_.add(rows);
        if (!rows.empty()) out_.add("}");
    }

    void add_statics(Lines& rows) {
        for (const TypeId owner : classes_) {
            for (const MemberId id : own_fields_of(owner)) {
                const Member& field = translation_.member(id);
                if (!field.is_static || field.constant) continue;
                rows.add(fmt::format("members.static_field(\"{}.{}\", {});",
                                     translation_.type(owner).name, field.name,
                                     translation_.qualified_name(id)));
            }
        }
    }

    void add_entries(Lines& rows) {
        for (const MemberId entry : contents_.entries) {
            const Member& method = translation_.member(entry);
            const auto parameters = mapped(method.parameters, [](const Member::Parameter& it) {
                return string_literal(it.name);
            });
            rows.add(fmt::format("members.method(\"{}\", &{}::{}{});", method.name,
                                 translation_.class_name(contents_.script_class),
                                 translation_.name_of(entry),
                                 parameters.empty() ? "" : ", {" + joined(parameters, ", ") + '}'),
                     method.place);
        }
    }

    /// The methods that a delegate is made of, so that a trace can say which one a field holds.
    void add_handlers(Lines& rows) {
        std::set<MemberId> handlers;
        for (const Member& member : translation_.script.members) {
            for (const lower::Function& function : member.functions())
                each_root(function.body,
                          [&](const Expression& it) { find_handlers(it, handlers); });
        }
        for (const MemberId id : handlers) {
            // No object tells whose static method it is.
            const Member& method = translation_.member(id);
            const bool needs_class = method.is_static && method.owner != contents_.script_class;
            rows.add(fmt::format("members.handler(\"{}{}\", &{});",
                                 needs_class ? translation_.type(method.owner).name + '.' : "",
                                 method.name, translation_.qualified_name(id)));
        }
    }

    void find_handlers(const Expression& node, std::set<MemberId>& handlers) const {
        if (node.kind == Expression::Kind::method_group && node.member &&
            contents_.members.contains(*node.member))
            handlers.insert(*node.member);
        for (const Expression& operand : node.operands) find_handlers(operand, handlers);
    }

    Translation& translation_;
    const Contents& contents_;
    const std::vector<TypeId>& classes_;
    Lines out_;
};

} // namespace

Lines description_of(Translation& translation, const Contents& contents,
                     const std::vector<TypeId>& classes) {
    return DescriptionWriter{translation, contents, classes}.write();
}

} // namespace tracecmp::port
