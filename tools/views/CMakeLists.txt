# Views read values and run nothing, so they use no folder that can run an effect.
tracecmp_add_tool_library(views USES tools/lower tools/source)
