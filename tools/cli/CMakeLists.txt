find_package(CLI11 2 REQUIRED)

# The commands register themselves, so they are compiled into the program and not into a library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(tracecmp ${sources})
tracecmp_compile_quickly(tracecmp)
# The program is compiled last. CLI11 is a third of it, and gives a second core something to do.
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
tracecmp_use_folders(tracecmp tools/bench tools/serve tools/workshop tools/jobs tools/views/stepper)
target_link_libraries(tracecmp PRIVATE tracecmp_operator_new CLI11::CLI11)
add_dependencies(tracecmp tracecmp_kit)
target_compile_definitions(tracecmp PRIVATE TRACECMP_VERSION="${PROJECT_VERSION}")
set_target_properties(tracecmp PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
tracecmp_embed(*.in)
