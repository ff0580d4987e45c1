# The libraries that the tests may use. tracecmp_add_tool_library() adds to it.
add_library(tracecmp_tools INTERFACE)

# A folder can use only those that come before it.
foreach(folder support trace source process inspect record record/protocol record/calls entry toolchain
               csharp clang lower lower/cpp port catalog project subjects prove prove/coroutines views views/listing views/stepper views/pictures views/html
               bench jobs workshop serve cli)
    add_subdirectory(${folder})
endforeach()

tracecmp_embed(setup/conda-env setup/*.yml)
# Named outright, because a pattern would search the whole checkout, build folders and all.
set_property(GLOBAL APPEND PROPERTY TRACECMP_EMBEDDED environment.yml)
