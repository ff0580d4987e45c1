// A C# program, or a file with only an iterator, as something that can be compared. The host's
// Programs/ folder is the other side.
#pragma once

#include "tools/subjects/script_subject.hpp"

namespace tracecmp::subjects {

/// The first file has the Main, or the iterator that is walked. The others are classes that it
/// needs. They are compiled now, or found in the cache. Throws Trouble if they do not compile.
Subject csharp_program(const std::vector<std::filesystem::path>& files,
                       const ScriptOptions& options);

} // namespace tracecmp::subjects
