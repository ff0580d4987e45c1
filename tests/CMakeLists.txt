include(Catch)

# The runners' tests need nothing of tools/. They are compiled once and linked twice: with the
# allocation meter, and without it, so that AddressSanitizer sees every new and delete itself.
file(GLOB_RECURSE runner_sources CONFIGURE_DEPENDS coroutines/*.cpp lowered/*.cpp)
add_library(runner_tests OBJECT ${runner_sources})
target_link_libraries(runner_tests PUBLIC tracecmp_lowered tracecmp_draw tracecmp_coroutine_effects
                                          Catch2::Catch2WithMain)
tracecmp_compile_quickly(runner_tests)
tracecmp_check_pointers(runner_tests)

add_executable(unmetered_tests)
target_link_libraries(unmetered_tests PRIVATE runner_tests)

file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS support/*.cpp tools/*.cpp)
if(NOT TRACECMP_TESTS_ELSEWHERE)
    foreach(file IN LISTS tool_sources)
        file(READ "${file}" text)
        string(REGEX MATCHALL "TEST_CASE" cases "${text}")
        string(REGEX MATCHALL "\\[(elsewhere|browser)\\][][a-z]*\"\\) {" tagged "${text}")
        list(LENGTH cases case_count)
        list(LENGTH tagged tagged_count)
        if(cases AND case_count EQUAL tagged_count)
            list(REMOVE_ITEM tool_sources "${file}")
        endif()
    endforeach()
endif()
add_executable(tests ${tool_sources})
target_link_libraries(tests PRIVATE runner_tests tracecmp_tools tracecmp_operator_new)
tracecmp_compile_quickly(tests)
# Each batch compiles the same templates again. Small ones are quicker after an edit, and CI has none.
set(batch_size 30)
if(DEFINED ENV{CI})
    list(LENGTH tool_sources file_count)
    math(EXPR batch_size "(${file_count} + 1) / 2")
endif()
set_target_properties(tests PROPERTIES UNITY_BUILD_BATCH_SIZE ${batch_size})
add_dependencies(tests tracecmp)
target_compile_definitions(tests PRIVATE TRACECMP_PROGRAM="$<TARGET_FILE:tracecmp>"
    TRACECMP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TRACECMP_CMAKE="${CMAKE_COMMAND}")

# Whether an allocation is counted can depend on the optimiser, so these effects get the real flags.
set_source_files_properties(tools/record/allocation_meter_test.cpp PROPERTIES
                            COMPILE_OPTIONS "-O2;${TRACECMP_SKIPPED_PASSES}" SKIP_PRECOMPILE_HEADERS ON)

# This file has a coroutine that must lack debug information, whatever the kind of build.
set_source_files_properties(tools/inspect/live_frame_test.cpp PROPERTIES COMPILE_OPTIONS -g0)

catch_discover_tests(tests ADD_TAGS_AS_LABELS PROPERTIES TIMEOUT 600)
catch_discover_tests(unmetered_tests TEST_PREFIX "unmetered: ")
if(TRACECMP_HAS_SERVER)
    add_subdirectory(serve)
endif()

# Programs that were written against a release's library. Each must still print what it printed.
function(add_released_program name output)
    add_executable(released_${name} released/9b27778/${name}.cpp)
    target_link_libraries(released_${name} PRIVATE tracecmp::coroutines)
    target_compile_options(released_${name} PRIVATE -O0 -g0)
    add_test(NAME "9b27778's ${name}.cpp still works" COMMAND released_${name})
    set_tests_properties("9b27778's ${name}.cpp still works" PROPERTIES LABELS released
                         PASS_REGULAR_EXPRESSION "^${output}\n$")
endfunction()

add_released_program(headers "every header works")
add_released_program(game "frame 1: door at 0, lamp on
frame 2: door at 1, lamp off
frame 3: door at 2, lamp on
frame 4: door at 2, lamp off")
