# The compiler is pure functions over values, so it uses no folder that can run anything.
tracecmp_add_tool_library(compiler ALSO csharp/*.cpp USES tools/trace)
