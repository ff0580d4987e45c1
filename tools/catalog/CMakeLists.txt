tracecmp_add_tool_library(jobs USES tools/record lowered coroutines/draw LINK tracecmp_coroutine_effects)

# The benchmark starts effects through this table.
tracecmp_optimize_fully(tracecmp_jobs effects.cpp)
