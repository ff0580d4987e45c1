// The few functions of Mono's embedding API that the profiler calls. They are declared here because
// tracecmp is built before Mono is installed. The running Mono supplies them when it loads the
// module.
#pragma once

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming): these are Mono's names.
extern "C" {

struct MonoClass;
struct MonoDomain;
struct MonoImage;
struct MonoMethod;
struct MonoObject;
struct MonoProfilerDesc;
struct MonoType;
using mono_bool = std::int32_t;

MonoProfilerDesc* mono_profiler_create(void* state);
mono_bool mono_profiler_enable_allocations();
void mono_profiler_set_gc_allocation_callback(MonoProfilerDesc*, void (*)(void*, MonoObject*));
void mono_profiler_set_jit_begin_callback(MonoProfilerDesc*, void (*)(void*, MonoMethod*));
void mono_profiler_set_jit_failed_callback(MonoProfilerDesc*, void (*)(void*, MonoMethod*));
void mono_profiler_set_jit_done_callback(MonoProfilerDesc*, void (*)(void*, MonoMethod*, void*));

/// Visits the frames of this thread, innermost first, until `visit` gives true.
void mono_stack_walk_no_il(mono_bool (*visit)(MonoMethod*, std::int32_t native_offset,
                                              std::int32_t il_offset, mono_bool managed, void*),
                           void* state);
std::int32_t mono_debug_il_offset_from_address(MonoMethod*, MonoDomain*, std::uint32_t);
MonoDomain* mono_domain_get();

MonoClass* mono_object_get_class(MonoObject*);
unsigned mono_object_get_size(MonoObject*);
int mono_string_length(MonoObject*);
MonoClass* mono_get_string_class();

MonoClass* mono_class_from_mono_type(MonoType*);
MonoType* mono_class_get_type(MonoClass*);
MonoImage* mono_class_get_image(MonoClass*);

MonoClass* mono_method_get_class(MonoMethod*);
const char* mono_method_get_name(MonoMethod*);
std::uint32_t mono_method_get_token(MonoMethod*);
}
// NOLINTEND(readability-identifier-naming)
