tracecmp_add_tool_library(catalog USES tools/record lowered coroutines/draw LINK tracecmp_coroutine_effects)

# The benchmark starts effects through this table.
tracecmp_optimize_fully(effects.cpp)
