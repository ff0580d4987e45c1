// A file with a main of its own, or a C# file with only an iterator, as something that can be
// compared. The other sides are tools/record/protocol and the host's Programs/ folder.
#pragma once

#include "tools/subjects/script_subject.hpp"
#include "tools/subjects/subject.hpp"
#include "tools/toolchain/recipe.hpp"

namespace tracecmp::subjects {

/// Compiles it now, or finds it in the cache. Throws CompileError if that fails. Its run has events
/// only if `recipe` has hooks, and then its lifetimes are checked too.
Subject cpp_program(const trace::Source& source, const toolchain::Recipe& recipe);

/// The first file has the Main, or the iterator that is walked. The others are classes that it
/// needs. They are compiled now, or found in the cache. Throws Trouble if they do not compile.
Subject csharp_program(const std::vector<std::filesystem::path>& files,
                       const ScriptOptions& options);

} // namespace tracecmp::subjects
