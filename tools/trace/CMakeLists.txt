tracecmp_add_tool_library(core USES tools/support coroutines/engine)
