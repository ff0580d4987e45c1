tracecmp_add_tool_library(system ALSO sandbox/*.cpp USES tools/trace)
