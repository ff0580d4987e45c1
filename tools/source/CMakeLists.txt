find_package(Iconv REQUIRED)

tracecmp_add_tool_library(source USES tools/trace LINK Iconv::Iconv)

# A user's program is linked with the first group alone, and so needs no iconv.
set_source_files_properties(coroutine_body.cpp lexer.cpp setting.cpp suspension_points.cpp
    PROPERTIES UNITY_GROUP kit)
set_source_files_properties(control_flow.cpp cpp_file.cpp flow_graph.cpp reach.cpp script_outline.cpp
    user_file.cpp PROPERTIES UNITY_GROUP tool)
set_target_properties(tracecmp_source PROPERTIES UNITY_BUILD_MODE GROUP)
