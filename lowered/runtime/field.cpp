#include "lowered/runtime/field.hpp"

namespace tracecmp::lowered {

Field::Field(std::string_view roslyn_name, const void* its_address, std::size_t its_size)
    : name{roslyn_name}, address{its_address}, size{its_size} {}

Field::Field(const Field& other) = default;
Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(const Field& other) = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

template void Field::hold(const int&);
template void Field::hold(const float&);
template void Field::hold(const engine::Vector3&);
template void Field::hold(const Object* const&);
template void Field::hold(MonoBehaviour* const&);
template void Field::hold(const unity::PlainValue&);

} // namespace tracecmp::lowered
