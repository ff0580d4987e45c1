tracecmp_add_tool_library(record EXCEPT operator_new.cpp
    USES tools/inspect tools/process tools/source lowered/runtime coroutines/generator coroutines/awaitable)
tracecmp_check_pointers(tracecmp_record)
target_compile_definitions(tracecmp_record PRIVATE TRACECMP_BUILT_WITH="${TRACECMP_BUILT_WITH}")

# A program that links this has its allocations counted.
add_library(tracecmp_operator_new OBJECT operator_new.cpp)
target_link_libraries(tracecmp_operator_new PUBLIC tracecmp_record)
