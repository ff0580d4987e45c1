tracecmp_add_tool_library(cpp_lowering USES tools/lower tools/source)
