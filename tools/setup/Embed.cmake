# Compiles project files into the program; tools/support/embedded.hpp reads them.

# Embeds the files that match these patterns, in this folder and below.
function(tracecmp_embed)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
    set_property(GLOBAL APPEND PROPERTY TRACECMP_EMBEDDED ${files})
endfunction()

# Call once, after every tracecmp_embed().
function(tracecmp_add_embedded_library)
    get_property(files GLOBAL PROPERTY TRACECMP_EMBEDDED)
    tracecmp_add_file_table(tracecmp_embedded embedded_files "${PROJECT_SOURCE_DIR}" ${files})
endfunction()

# The static library `target`, whose one function gives the files that follow, from under `folder`.
# It uses the assembler's .incbin, as GCC 14 has no #embed.
function(tracecmp_add_file_table target function folder)
    set(files ${ARGN})
    list(REMOVE_DUPLICATES files)
    list(SORT files)

    set(index 0)
    set(blobs "")
    set(rows "")
    set(inputs "")
    foreach(path IN LISTS files)
        math(EXPR index "${index} + 1")
        set(symbol "${target}_${index}")
        string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" quoted "${folder}/${path}")
        string(APPEND blobs
            "asm(R\"asm(.pushsection .rodata\n${symbol}: .incbin \"${quoted}\"\n${symbol}_end: .popsection)asm\");\n"
            "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
        string(APPEND rows "        {\"${path}\", {${symbol}, ${symbol}_end}},\n")
        list(APPEND inputs "${folder}/${path}")
    endforeach()

    set(output "${PROJECT_BINARY_DIR}/${function}.cpp")
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include <array>

#include "tools/support/embedded.hpp"

@blobs@
namespace tracecmp {
std::span<const EmbeddedFile> @function@() {
    static const std::array<EmbeddedFile, @index@> files{{
@rows@    }};
    return files;
}
}
]])
    add_library(${target} STATIC "${output}")
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_options(${target} PRIVATE -O0 -g0 -fno-sanitize=all)
    set_source_files_properties("${output}" PROPERTIES OBJECT_DEPENDS "${inputs}")
endfunction()
