# Only the settings go into tracecmp itself. The rest is a second program, which the first build
# leaves out.
tracecmp_add_tool_library(jobs USES tools/workshop)
add_subdirectory(room)
add_subdirectory(server)
