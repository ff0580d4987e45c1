file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(tracecmp_lowered STATIC ${runtime_sources})
target_link_libraries(tracecmp_lowered PUBLIC tracecmp_coroutines PRIVATE tracecmp_utf8proc)
tracecmp_compile_as_one(tracecmp_lowered)
tracecmp_declare_folder(lowered/runtime TARGET tracecmp_lowered USES coroutines/engine)

file(GLOB effect_sources CONFIGURE_DEPENDS effects/*.cpp functor/*.cpp)
add_library(tracecmp_lowered_effects STATIC ${effect_sources})
target_link_libraries(tracecmp_lowered_effects PUBLIC tracecmp_lowered)
tracecmp_compile_as_one(tracecmp_lowered_effects)
tracecmp_declare_folder(lowered TARGET tracecmp_lowered_effects USES lowered/runtime)

tracecmp_embed(*.cpp *.hpp *.cs)
