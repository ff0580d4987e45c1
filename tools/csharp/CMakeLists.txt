# The module that Mono loads. Mono is neither a C++ program nor sanitized, so the module gets none of
# the build's options, and links with no C++ library. It is the same file in a sanitized build, so
# the two builds share the host and the compiled scripts in the cache.
add_library(mono-profiler-tracecmp MODULE profiler/profiler.cpp)
target_include_directories(mono-profiler-tracecmp PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(mono-profiler-tracecmp PRIVATE -O2 -g0 -fno-sanitize=all -fno-exceptions
                                                      -fomit-frame-pointer -U_GLIBCXX_ASSERTIONS)
set_target_properties(mono-profiler-tracecmp PROPERTIES LINK_OPTIONS "LINKER:--as-needed"
                                                        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
tracecmp_add_file_table(tracecmp_profiler profiler_files "${CMAKE_CURRENT_BINARY_DIR}"
                        libmono-profiler-tracecmp.so)
add_dependencies(tracecmp_profiler mono-profiler-tracecmp)

tracecmp_add_tool_library(system USES tools/toolchain LINK tracecmp_profiler)

# The host and the stand-in travel as source, and are built on first need.
tracecmp_embed(*.cs)
