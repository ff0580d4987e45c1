tracecmp_add_tool_library(jobs ALSO async/*.cpp awaiters/*.cpp lowering/*.cpp mirror/*.cpp port/*.cpp USES tools/port tools/subjects)
