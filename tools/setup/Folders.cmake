# The libraries that the folders of source become, and the direction of the includes between them.

# Says what the files in `folder` may include: each other, the folders in USES, and whatever those
# may include. A folder must be declared before it is used, so there can be no cycle. TARGET is the
# library that its code is in. CheckIncludes.cmake enforces this in every build.
function(tracecmp_declare_folder folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" TARGET USES)
    set(allowed ${folder})
    foreach(used IN LISTS arg_USES)
        get_property(inherited GLOBAL PROPERTY "TRACECMP_MAY_INCLUDE ${used}")
        if(NOT inherited)
            message(FATAL_ERROR "${folder} cannot use ${used}, which is not declared before it.")
        endif()
        list(APPEND allowed ${inherited})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_property(GLOBAL PROPERTY "TRACECMP_MAY_INCLUDE ${folder}" ${allowed})
    set_property(GLOBAL PROPERTY "TRACECMP_TARGET ${folder}" ${arg_TARGET})
    set_property(GLOBAL APPEND_STRING PROPERTY TRACECMP_INCLUDE_RULES
                 "set(may_include_${folder} ${allowed})\n")
endfunction()

# Makes `target` wait for that check. Call once, after the last folder is declared.
function(tracecmp_check_includes_before target)
    get_property(rules GLOBAL PROPERTY TRACECMP_INCLUDE_RULES)
    set(rules_file "${PROJECT_BINARY_DIR}/include_rules.cmake")
    file(CONFIGURE OUTPUT "${rules_file}" CONTENT "${rules}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS coroutines/*.?pp lowered/*.?pp tools/*.?pp)
    set(script "${PROJECT_SOURCE_DIR}/tools/setup/CheckIncludes.cmake")
    add_custom_command(OUTPUT includes.stamp DEPENDS ${sources} "${rules_file}" "${script}" VERBATIM
        COMMENT "Checking the direction of includes"
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DRULES=${rules_file}" -P "${script}"
        COMMAND "${CMAKE_COMMAND}" -E touch includes.stamp)
    add_custom_target(tracecmp_includes DEPENDS includes.stamp)
    add_dependencies(${target} tracecmp_includes)
endfunction()

# Compiles the target's files as one (a unity build), so that what they share is compiled once. Two
# of them then cannot give one name to different things, even in unnamed namespaces.
function(tracecmp_compile_as_one target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TRACECMP_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# UBSan's checks of each use of a pointer take a third of the time to compile. Code that makes no
# pointers of its own goes without them: AddressSanitizer still stops it at a null or stray access.
set(TRACECMP_POINTER_CHECKS null,alignment,object-size,pointer-overflow)

# For a target that is compiled quickly, and that casts pointers or computes them.
function(tracecmp_check_pointers target)
    if(TRACECMP_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${TRACECMP_POINTER_CHECKS})
    endif()
endfunction()

# What makes -Og quicker to compile than -O0 is its inlining. These passes of GCC's add little to
# that, so such a target goes without them. Under the sanitizers they stay, since they save checks.
set(TRACECMP_SKIPPED_PASSES "")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT TRACECMP_SANITIZE)
    set(TRACECMP_SKIPPED_PASSES -ftree-fre -ftree-ccp -ftree-copy-prop -fforward-propagate -fthread-jumps
        -fshrink-wrap -fcprop-registers -freorder-blocks -fguess-branch-probability -fipa-reference
        -fipa-reference-addressable -fipa-profile -fcompare-elim -fsplit-wide-types -fcombine-stack-adjustments)
endif()

# For code that is neither measured nor inspected, and that the first run waits for. It is compiled
# as one, is barely optimised, and shares a precompiled header.
function(tracecmp_compile_quickly target)
    if(TRACECMP_SANITIZE)
        target_compile_options(${target} PRIVATE -Og -g1 -fno-sanitize=${TRACECMP_POINTER_CHECKS})
    else()
        list(TRANSFORM TRACECMP_SKIPPED_PASSES REPLACE "^-f(.*)" "-fno-\\1" OUTPUT_VARIABLE skipped)
        target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-Og;-g0;${skipped}>")
    endif()
    target_link_libraries(${target} PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
    tracecmp_compile_as_one(${target})
    if(target STREQUAL tracecmp_core)
        target_precompile_headers(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tools/setup/precompiled.hpp")
    else()
        target_precompile_headers(${target} REUSE_FROM tracecmp_core)
    endif()
endfunction()

# For the files of such a target that are measured after all: they get the build's own flags.
function(tracecmp_optimize_fully target)
    if(NOT TRACECMP_SANITIZE)
        set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES
            COMPILE_OPTIONS "${TRACECMP_OPTIMIZATION};${TRACECMP_SKIPPED_PASSES}" SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

# Adds to the static library tracecmp_NAME the .cpp files in this folder and those that match ALSO,
# apart from those in EXCEPT. They may include the folders in USES, and are linked with their
# libraries and with those in LINK. Folders that use the same templates share a library, because
# compiling those again would take longer than compiling the folder's own code.
function(tracecmp_add_tool_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;ALSO;USES;LINK")
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp ${arg_ALSO})
    list(REMOVE_ITEM sources "" ${arg_EXCEPT}) # It needs an item, even with no EXCEPT.
    if(NOT TARGET tracecmp_${name})
        add_library(tracecmp_${name} STATIC)
        tracecmp_compile_quickly(tracecmp_${name})
        target_link_libraries(tracecmp_tools INTERFACE tracecmp_${name})
    endif()
    target_sources(tracecmp_${name} PRIVATE ${sources})
    tracecmp_use_folders(tracecmp_${name} ${arg_USES})
    target_link_libraries(tracecmp_${name} PUBLIC ${arg_LINK})
endfunction()

# Declares this folder as the source of `target`, and links that with the folders that follow.
function(tracecmp_use_folders target)
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    tracecmp_declare_folder(${folder} TARGET ${target} USES ${ARGN})
    foreach(used IN LISTS ARGN)
        get_property(library GLOBAL PROPERTY "TRACECMP_TARGET ${used}")
        if(NOT library STREQUAL target)
            target_link_libraries(${target} PUBLIC ${library})
        endif()
    endforeach()
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
endfunction()
