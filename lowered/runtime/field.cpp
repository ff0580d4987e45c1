#include "lowered/runtime/field.hpp"

namespace tracecmp::lowered {

Field::Field(const Field& other) = default;
Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(const Field& other) = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

} // namespace tracecmp::lowered
