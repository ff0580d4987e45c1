tracecmp_add_tool_library(system USES tools/trace)
