# A game's library has the runtime too, so that it can run a ported state machine. Only the
# catalog's String is kept out, because a port has a String of its own.
add_library(tracecmp_machine_objects OBJECT
    runtime/field.cpp runtime/object.cpp runtime/runner.cpp runtime/yield_instructions.cpp)
target_include_directories(tracecmp_machine_objects PRIVATE "${PROJECT_SOURCE_DIR}")
tracecmp_compile_as_one(tracecmp_machine_objects)
target_sources(tracecmp_coroutines PRIVATE $<TARGET_OBJECTS:tracecmp_machine_objects>)
target_sources(tracecmp_unity_objects PRIVATE runtime/script.cpp)

if(NOT TRACECMP_TOOL)
    return()
endif()

add_library(tracecmp_lowered STATIC runtime/string.cpp)
target_link_libraries(tracecmp_lowered PUBLIC tracecmp_coroutines)
tracecmp_declare_folder(lowered/runtime TARGET tracecmp_lowered USES coroutines/unity)

file(GLOB effect_sources CONFIGURE_DEPENDS effects/*.cpp functor/*.cpp)
add_library(tracecmp_lowered_effects STATIC ${effect_sources})
target_link_libraries(tracecmp_lowered_effects PUBLIC tracecmp_lowered)
tracecmp_compile_as_one(tracecmp_lowered_effects)
tracecmp_declare_folder(lowered TARGET tracecmp_lowered_effects USES lowered/runtime)

tracecmp_embed(*.cpp *.hpp *.cs)
