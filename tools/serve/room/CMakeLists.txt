tracecmp_add_tool_library(room USES tools/serve)
