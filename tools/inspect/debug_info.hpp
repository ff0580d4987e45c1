// The types of the running program's coroutine frames, from its own DWARF. A frame begins with
// pointers to the functions that resume and destroy it, and the compiler describes the frame's
// struct with each of those. So a function's address leads to the type of the frame.
#pragma once

#include "tools/inspect/frame_type.hpp"
#include "tools/inspect/memory.hpp"

namespace tracecmp::inspect {

/// The type of the frames that this function makes, resumes or destroys. Null if it is no such
/// function, or was not compiled with -g. The answer is kept, and lasts as long as the program.
const FrameType* frame_type_of(Address function);

} // namespace tracecmp::inspect
