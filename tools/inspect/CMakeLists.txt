find_path(TRACECMP_LIBDW_INCLUDE_DIR elfutils/libdw.h REQUIRED)
find_library(TRACECMP_LIBDW dw REQUIRED)

tracecmp_add_tool_library(core USES tools/trace LINK "${TRACECMP_LIBDW}")
tracecmp_check_pointers(tracecmp_core)
target_include_directories(tracecmp_core SYSTEM PRIVATE "${TRACECMP_LIBDW_INCLUDE_DIR}")
