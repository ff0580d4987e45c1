tracecmp_add_tool_library(system USES tools/process tools/source)

# What only the build knows about the kit. Lists are parted by newlines.
set(shared_libraries $<TARGET_FILE:fmt::fmt> "${TRACECMP_LIBDW}" "${TRACECMP_UTF8PROC}")
file(GENERATE OUTPUT kit_facts.hpp CONTENT "#pragma once
#define TRACECMP_KIT_COMPILER R\"kit(${CMAKE_CXX_COMPILER})kit\"
#define TRACECMP_KIT_FLAGS R\"kit($<JOIN:${TRACECMP_MEASURED_FLAGS},\n>)kit\"
#define TRACECMP_KIT_WANTED_FLAGS R\"kit($<JOIN:${TRACECMP_WANTED_FLAGS},\n>)kit\"
#define TRACECMP_KIT_LIBRARIES R\"kit($<JOIN:${shared_libraries},\n>)kit\"
#define TRACECMP_KIT_SANITIZED $<IF:$<BOOL:${TRACECMP_SANITIZE}>,true,false>
")
target_include_directories(tracecmp_system PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
