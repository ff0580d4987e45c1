# The watcher. Only a user's compiled file may link it, because it takes over operator new.
file(GLOB sources CONFIGURE_DEPENDS *.cpp mistakes/*.cpp)
add_library(tracecmp_protocol STATIC ${sources})
tracecmp_compile_quickly(tracecmp_protocol)
tracecmp_use_folders(tracecmp_protocol tools/inspect tools/source)
tracecmp_check_pointers(tracecmp_protocol)
# AddressSanitizer follows frame pointers through our operator new, to the line that called it.
target_compile_options(tracecmp_protocol PRIVATE -fno-omit-frame-pointer)

# A linker keeps one copy of each inline function. If that were ours, the program would call it with
# no hooks and no checks. If it were the program's, the watcher would call those. So the watcher is
# linked into one object file beforehand, and its copies of the libraries' functions are made local.
set(watcher "${CMAKE_CURRENT_BINARY_DIR}/watcher.o")
set(library_symbols _ZNSt* _ZNKSt* _ZNSa* _ZNKSa* _ZSt* _ZN9__gnu_cxx* _ZNK9__gnu_cxx*
    _ZN8nlohmann* _ZNK8nlohmann* _ZN3fmt* _ZNK3fmt*)
list(TRANSFORM library_symbols PREPEND --localize-symbol=)
set(libraries $<TARGET_FILE:tracecmp_protocol> $<TARGET_FILE:tracecmp_source> $<TARGET_FILE:tracecmp_core>)
foreach(tool ld objcopy)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-prog-name=${tool}
        OUTPUT_VARIABLE ${tool} OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
add_custom_command(OUTPUT "${watcher}" DEPENDS ${libraries} VERBATIM COMMENT "Linking the watcher"
    COMMAND "${ld}" --relocatable --force-group-allocation -o "${watcher}"
            --whole-archive $<TARGET_FILE:tracecmp_protocol> --no-whole-archive ${libraries}
    COMMAND "${objcopy}" --wildcard ${library_symbols} "${watcher}")
add_custom_target(tracecmp_watcher DEPENDS "${watcher}")
set_target_properties(tracecmp_watcher PROPERTIES OBJECT_FILE "${watcher}")
