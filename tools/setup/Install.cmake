# cmake --install and CPack. The tree may be moved anywhere, because each part finds the others
# from its own place:
#
#   bin/tracecmp               with the debug information that live frames are read from
#   lib/tracecmp/              the kit: what a user's C++ file is linked with
#   lib/tracecmp/server, page/ what `tracecmp serve` runs, and the page that it serves
#   lib/tracecmp/shared/       every shared library that those need, except glibc
#   lib/, include/tracecmp/    tracecmp::coroutines and tracecmp::unity, for a game
#   share/                     the manual, the licences and the shells' completion
include(CMakePackageConfigHelpers)

set_target_properties(tracecmp_coroutines PROPERTIES EXPORT_NAME coroutines)
set_target_properties(tracecmp_unity PROPERTIES EXPORT_NAME unity)
install(TARGETS tracecmp_coroutines tracecmp_unity EXPORT tracecmp
        ARCHIVE DESTINATION lib
        INCLUDES DESTINATION include/tracecmp)
install(DIRECTORY lowered/runtime DESTINATION include/tracecmp/lowered FILES_MATCHING PATTERN *.hpp
    REGEX "/(effect|string)\\.hpp$" EXCLUDE)
install(DIRECTORY coroutines/engine coroutines/unity coroutines/generator coroutines/awaitable
        DESTINATION include/tracecmp/coroutines
        FILES_MATCHING PATTERN *.hpp REGEX "/(effects|effects\\.hpp|eager)$" EXCLUDE)

# The library depends on nothing, so the exported target is the whole of its package file.
install(EXPORT tracecmp FILE tracecmpConfig.cmake NAMESPACE tracecmp:: DESTINATION lib/cmake/tracecmp)
write_basic_package_version_file(tracecmpConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/tracecmpConfigVersion.cmake" DESTINATION lib/cmake/tracecmp)
install(FILES LICENSE DESTINATION share/doc/tracecmp)

if(TRACECMP_TOOL)
    # The search path is linked in now, so that there is room for it when Bundle.cmake removes the
    # others. As an RPATH, and no RUNPATH, it also serves the libraries' own dependencies.
    set(rpath "$ORIGIN/../lib/tracecmp/shared")
    set_target_properties(tracecmp PROPERTIES BUILD_RPATH "${rpath}")
    target_link_options(tracecmp PRIVATE LINKER:--disable-new-dtags)

    if(TRACECMP_HAS_SERVER)
        # A build of the target tracecmp leaves the server out, and an install is its first need.
        install(CODE "
            execute_process(COMMAND [[${CMAKE_COMMAND}]] --build [[${PROJECT_BINARY_DIR}]] --target tracecmp_server
                            COMMAND_ERROR_IS_FATAL ANY)")
    endif()

    # As a plain file, which `cmake --install --strip` leaves whole.
    install(PROGRAMS $<TARGET_FILE:tracecmp> DESTINATION bin)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/tracecmp" DESTINATION lib PATTERN server EXCLUDE)
    install(FILES README.md DESTINATION share/doc/tracecmp)
    install(DIRECTORY docs DESTINATION share/doc/tracecmp)

    find_file(TRACECMP_CLI11_HEADER CLI/CLI.hpp)
    find_file(TRACECMP_JSON_HEADER nlohmann/json.hpp)
    set(header_libraries "${TRACECMP_CLI11_HEADER}" "${TRACECMP_JSON_HEADER}")
    if(TRACECMP_HAS_SERVER)
        set_target_properties(tracecmp_server PROPERTIES BUILD_RPATH "$ORIGIN/shared")
        target_link_options(tracecmp_server PRIVATE LINKER:--disable-new-dtags)
        install(PROGRAMS $<TARGET_FILE:tracecmp_server> DESTINATION lib/tracecmp)
        install(FILES "${PROJECT_BINARY_DIR}/lib/tracecmp/page/licences.txt" DESTINATION share/doc/tracecmp/licences/page)
        list(APPEND header_libraries "${TRACECMP_HTTPLIB_INCLUDE_DIR}/httplib.h")
        install(CODE "set(built_server [[$<TARGET_FILE:tracecmp_server>]])")
    endif()
    install(CODE "
        set(built_program [[$<TARGET_FILE:tracecmp>]])
        set(rpath [[${rpath}]])
        set(gnu_licences [[${PROJECT_SOURCE_DIR}/tools/setup/licences]])
        set(header_libraries [[${header_libraries}]])")
    install(SCRIPT tools/setup/Bundle.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "/build/")
    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
    include(CPack)
endif()
