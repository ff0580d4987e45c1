tracecmp_add_tool_library(listing USES tools/views LINK tracecmp_gcc_dumps)
