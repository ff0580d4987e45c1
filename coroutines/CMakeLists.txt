# The engine and the two runners: all that a game needs, with no dependency.
file(GLOB runner_sources CONFIGURE_DEPENDS engine/*.cpp generator/*.cpp awaitable/*.cpp)
list(FILTER runner_sources EXCLUDE REGEX "/script\\.cpp$")
add_library(tracecmp_coroutines STATIC ${runner_sources})
add_library(tracecmp::coroutines ALIAS tracecmp_coroutines)
target_include_directories(tracecmp_coroutines PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_compile_features(tracecmp_coroutines PUBLIC cxx_std_23)
tracecmp_compile_as_one(tracecmp_coroutines)

# What a ported Unity script needs is in the same library, in object files of its own, so a game
# that has no port links none of it. The benchmark does not measure it, so it is compiled quickly.
file(GLOB_RECURSE unity_sources CONFIGURE_DEPENDS unity/*.cpp)
list(FILTER unity_sources EXCLUDE REGEX "/(ref|utf16)\\.cpp$")
add_library(tracecmp_unity_objects OBJECT ${unity_sources} generator/script.cpp awaitable/script.cpp)
target_include_directories(tracecmp_unity_objects PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(tracecmp_unity_objects PRIVATE $<$<NOT:$<CONFIG:Debug,Release>>:-O1 -g1>)
tracecmp_compile_as_one(tracecmp_unity_objects)
# The catalog's machines use these two, so the benchmark does measure them. In one file with the
# runners, they would bring all the rest with them.
set(measured unity/ref.cpp unity/text/utf16.cpp)
target_sources(tracecmp_coroutines PRIVATE ${measured} $<TARGET_OBJECTS:tracecmp_unity_objects>)
set_source_files_properties(${measured} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The same library, with the flags that give a port C#'s arithmetic: integers wrap around, and each
# float operation is rounded by itself.
add_library(tracecmp_unity INTERFACE)
add_library(tracecmp::unity ALIAS tracecmp_unity)
target_link_libraries(tracecmp_unity INTERFACE tracecmp_coroutines)
target_compile_options(tracecmp_unity INTERFACE -fwrapv -ffp-contract=off)

if(NOT TRACECMP_TOOL)
    return()
endif()

find_package(TBB REQUIRED)
add_library(tracecmp_draw STATIC draw/runner.cpp draw/parallel.cpp)
target_link_libraries(tracecmp_draw PUBLIC tracecmp_coroutines TBB::tbb)
tracecmp_compile_as_one(tracecmp_draw)

tracecmp_declare_folder(coroutines/engine TARGET tracecmp_coroutines)
tracecmp_declare_folder(coroutines/unity TARGET tracecmp_coroutines USES coroutines/engine)
tracecmp_declare_folder(coroutines/generator TARGET tracecmp_coroutines USES coroutines/unity)
tracecmp_declare_folder(coroutines/awaitable TARGET tracecmp_coroutines USES coroutines/unity)
tracecmp_declare_folder(coroutines/draw TARGET tracecmp_draw USES coroutines/engine)

file(GLOB_RECURSE effect_sources CONFIGURE_DEPENDS
     generator/effects/*.cpp generator/eager/*.cpp awaitable/effects/*.cpp draw/effects/*.cpp)
add_library(tracecmp_coroutine_effects STATIC ${effect_sources})
target_link_libraries(tracecmp_coroutine_effects PUBLIC tracecmp_coroutines)
target_precompile_headers(tracecmp_coroutine_effects PRIVATE awaitable/effect.hpp generator/effect.hpp)
# Frame layouts are read from the debug information, so every kind of build has it here.
target_compile_options(tracecmp_coroutine_effects PRIVATE -g)

# `tracecmp show --gcc` prints what GCC made of each effect. GCC 15 writes that down as it compiles,
# and the library tracecmp_gcc_dumps holds it. With another compiler the library is empty.
check_cxx_compiler_flag(-fdump-lang-coro TRACECMP_HAS_CORO_DUMP)
set(dump_dir "${CMAKE_CURRENT_BINARY_DIR}/dumps")
set(dumps "")
if(TRACECMP_HAS_CORO_DUMP)
    set_property(TARGET tracecmp_coroutine_effects PROPERTY CXX_COMPILER_LAUNCHER
        sh "${PROJECT_SOURCE_DIR}/tools/setup/dump-coroutines" "${PROJECT_SOURCE_DIR}" "${dump_dir}")
    foreach(source IN LISTS effect_sources)
        file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}" "${source}")
        set_property(SOURCE "${source}" PROPERTY OBJECT_OUTPUTS "${dump_dir}/${path}.coro")
        list(APPEND dumps "${path}.coro")
    endforeach()
endif()
tracecmp_add_file_table(tracecmp_gcc_dumps gcc_dumps "${dump_dir}" ${dumps})
add_dependencies(tracecmp_gcc_dumps tracecmp_coroutine_effects)

tracecmp_embed(*.cpp *.hpp)
