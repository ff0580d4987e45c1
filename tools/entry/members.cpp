#include "tools/entry/members.hpp"

#include "tools/entry/anatomy.hpp"

namespace tracecmp::entry {

Members::Members() : arguments{std::make_shared<Arguments>()} {}
Members::Members(const Members& other) = default;
Members::Members(Members&& other) noexcept = default;
Members& Members::operator=(const Members& other) = default;
Members& Members::operator=(Members&& other) noexcept = default;
Members::~Members() = default;

template void assign(const Given&, bool&);
template void assign(const Given&, int&);
template void assign(const Given&, float&);

template Members::Access Members::access_to(bool&);
template Members::Access Members::access_to(int&);
template Members::Access Members::access_to(float&);
template Members::Access Members::access_to(unity::Vector3&);
template Members::Access Members::access_to(unity::Color&);
template Members::Access Members::access_to(unity::Ref<unity::Transform>&);
template Members::Access Members::access_to(unity::Ref<unity::GameObject>&);

void Members::add_to(std::vector<Field>& list, const char* name, const Access& access) {
    list.push_back({access, name});
}

void Members::add_handler(const char* name, std::function<bool(const std::any& method)> is) {
    handlers.push_back({name, std::move(is)});
}

void Members::add_method(const char* name, std::initializer_list<const char*> parameters,
                         Call call) {
    const std::vector<std::string> names{parameters.begin(), parameters.end()};
    const Watch watch = [names, watched = arguments](std::size_t index, StateWalk::Visit visit) {
        (*watched)[names.at(index)] = std::move(visit);
    };
    methods.push_back({name, names,
                       [watch, call = std::move(call)](const std::vector<Given>& given,
                                                       std::string_view started_as) {
                           call(given, started_as, watch);
                       }});
}

void Members::fill(const Given& values) const {
    for (const std::vector<Field>* some : {&fields, &statics}) {
        for (const Field& each : *some) {
            if (const std::optional<Given> given = values.field(each.name))
                each.assign(*given, each.address);
        }
    }
}

} // namespace tracecmp::entry
