# These drive a real server from Node.js, so they take no time to compile.
file(GLOB files CONFIGURE_DEPENDS *.test.mjs)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME "serve: ${name}" COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/run" $<TARGET_FILE:tracecmp> "${file}")
    set_tests_properties("serve: ${name}" PROPERTIES LABELS "serve;elsewhere" TIMEOUT 1200)
endforeach()
