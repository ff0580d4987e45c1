tracecmp_add_tool_library(csharp USES tools/toolchain)

# The host and the stand-in travel as source, and are built on first need.
tracecmp_embed(*.cs)
