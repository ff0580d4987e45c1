tracecmp_add_tool_library(process USES tools/trace)
