find_package(yaml-cpp 0.8 REQUIRED)

tracecmp_add_tool_library(jobs USES tools/jobs LINK yaml-cpp::yaml-cpp)
tracecmp_embed(templates/*.in)

# An installed program cannot count on finding docs/, so the shipped course travels inside it.
tracecmp_embed("${PROJECT_SOURCE_DIR}/docs/workshop/*")
