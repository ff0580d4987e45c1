// C# methods that were pasted without their class. They are given one, which begins in the line of
// their first word, so every line keeps its number.
#pragma once

#include <string>

#include "tools/subjects/script_outline.hpp"

namespace tracecmp::subjects {

/// `outline` is that of `text`, and must say that it is pasted.
std::string with_class_around(std::string text, const ScriptOutline& outline);

/// Takes out what that function has put in. Other text comes back as it is.
std::string without_class_around(std::string text);

/// The notice that says what was assumed.
std::string what_is_assumed(const ScriptOutline& outline);

} // namespace tracecmp::subjects
