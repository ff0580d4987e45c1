// Operands that name an effect of the catalog, and the flags that choose its variants.
#pragma once

#include <string>
#include <vector>

#include "tools/catalog/effect.hpp"
#include "tools/cli/builds.hpp"
#include "tools/subjects/cpp_subject.hpp"

namespace tracecmp::cli {

/// Throws Trouble with a suggestion, which may be a command.
const catalog::Effect& effect_named(const std::string& operand);

/// Those of --variants, or else `usual`; and csharp if a flag asks for it.
std::vector<std::string> requested_variants(const Invocation& invocation,
                                            std::vector<std::string> usual);

/// The variants that run if --variants names none. Builds are about the two that are coroutines.
std::vector<std::string> usual_variants(const Invocation& invocation);

/// The same where an effect stands beside other operands, and so has only one.
std::string lone_variant(const Invocation& invocation);

/// What the flags say about an effect in C++, in one of their builds.
subjects::CppOptions cpp_options_from(const Invocation& invocation, const Build& build);

/// One for each build, named after the variant and the build.
std::vector<trace::Subject> subjects_for(const catalog::Effect& effect, const std::string& variant,
                                         const Invocation& invocation);

} // namespace tracecmp::cli
