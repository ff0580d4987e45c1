// Code that was pasted without what stood around it. C# methods are given a class, and a C++
// function its namespaces and its TRACECMP_EFFECT. Every line keeps its number.
#pragma once

#include <string>

#include "tools/source/script_outline.hpp"
#include "tools/subjects/cpp_outline.hpp"
#include "tools/toolchain/recipe.hpp"

namespace tracecmp::subjects {

/// The class begins in the line of the first member. `outline` is that of `text`, and must say that
/// it is pasted.
std::string with_class_around(std::string text, const source::ScriptOutline& outline);

/// The notice that says what was assumed.
std::string what_is_assumed(const source::ScriptOutline& outline);

/// `recipe`, with the lines that make an effect's file of a pasted snippet.
toolchain::Recipe for_snippet(toolchain::Recipe recipe, const CppOutline& snippet);

/// The notice that says what was assumed.
std::string what_is_assumed(const CppOutline& snippet);

} // namespace tracecmp::subjects
