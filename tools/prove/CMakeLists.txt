tracecmp_add_tool_library(jobs ALSO lowering/*.cpp mirror/*.cpp port/*.cpp USES tools/port tools/subjects)
