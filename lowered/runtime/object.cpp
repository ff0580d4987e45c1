#include "lowered/runtime/object.hpp"

#include "lowered/runtime/field.hpp"
#include "lowered/runtime/runner.hpp"

namespace tracecmp::lowered {

std::string Object::describe() const { return std::string{type()}; }

Fields Object::fields() const { return {}; }

void Object::on_yield(Runner& runner) { runner.wait_next_frame(); }

} // namespace tracecmp::lowered
