tracecmp_add_tool_library(cpp_lowering USES tools/clang tools/inspect tools/lower/cpp tools/record/calls)
