tracecmp_add_tool_library(views USES tools/views)
