tracecmp_add_tool_library(views USES tools/views LINK tracecmp_gcc_dumps)
