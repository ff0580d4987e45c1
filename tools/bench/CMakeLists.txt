tracecmp_add_tool_library(bench USES tools/prove tools/views)
target_compile_definitions(tracecmp_bench PRIVATE TRACECMP_BUILT_WITH="${TRACECMP_BUILT_WITH}")

# The loops that start the effects and run their frames are timed.
tracecmp_optimize_fully(casts.cpp)
