# 5 and 6 both serve, and naming a version would refuse the other.
find_package(ftxui REQUIRED)

tracecmp_add_tool_library(views USES tools/views)
target_link_libraries(tracecmp_views PRIVATE ftxui::component)
