tracecmp_declare_folder(tools/serve/server USES tools/serve/room)

# The header is used by itself, because the package's CMake target would bring in TLS and
# compression. Debian has taken the code out of the header, and put it into a library.
find_path(TRACECMP_HTTPLIB_INCLUDE_DIR httplib.h)
set(TRACECMP_HAS_SERVER OFF CACHE INTERNAL "")
if(NOT TRACECMP_SERVER OR NOT TRACECMP_HTTPLIB_INCLUDE_DIR)
    return()
endif()
file(STRINGS "${TRACECMP_HTTPLIB_INCLUDE_DIR}/httplib.h" version REGEX "^#define CPPHTTPLIB_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
if(version VERSION_LESS 0.18)
    return()
endif()
set(TRACECMP_HAS_SERVER ON CACHE INTERNAL "")

set(folder "${PROJECT_BINARY_DIR}/lib/tracecmp")
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ../page/* ../../views/html/page/theme.css)
add_custom_command(OUTPUT "${folder}/page/app.js" DEPENDS ${page_sources} VERBATIM
    COMMENT "Bundling the server's page"
    COMMAND bash "${PROJECT_SOURCE_DIR}/tools/serve/page/bundle" "${folder}/page")
add_custom_target(tracecmp_page DEPENDS "${folder}/page/app.js")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tracecmp_server ${sources})
tracecmp_compile_quickly(tracecmp_server)
target_link_libraries(tracecmp_server PRIVATE tracecmp_room tracecmp_operator_new)
target_include_directories(tracecmp_server SYSTEM PRIVATE "${TRACECMP_HTTPLIB_INCLUDE_DIR}")
set_source_files_properties(http.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
set_target_properties(tracecmp_server PROPERTIES OUTPUT_NAME server RUNTIME_OUTPUT_DIRECTORY "${folder}")
add_dependencies(tracecmp_server tracecmp tracecmp_page)

file(STRINGS "${TRACECMP_HTTPLIB_INCLUDE_DIR}/httplib.h" has_code REGEX "^inline Server::Server" LIMIT_COUNT 1)
if(NOT has_code)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
    target_link_libraries(tracecmp_server PRIVATE PkgConfig::HTTPLIB)
endif()
