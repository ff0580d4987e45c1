# The translator is pure functions over values, as the compiler that it builds on is.
tracecmp_add_tool_library(compiler USES tools/lower tools/source coroutines/unity)
