find_package(yaml-cpp 0.8 REQUIRED)

tracecmp_add_tool_library(system USES tools/process tools/source LINK yaml-cpp::yaml-cpp)
