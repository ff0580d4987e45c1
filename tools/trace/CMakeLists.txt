tracecmp_add_tool_library(trace USES tools/support coroutines/engine)
