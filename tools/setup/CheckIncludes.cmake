# cmake -DROOT=CHECKOUT -DRULES=FILE -P CheckIncludes.cmake
#
# Fails if a file includes a header from a folder that its own may not use. For each folder, RULES
# sets may_include_FOLDER to those that it may. Folders.cmake writes that file.
cmake_minimum_required(VERSION 3.25)
include("${RULES}")

# The innermost declared folder that holds `path`. Empty if there is none.
function(folder_of path result)
    while(path MATCHES "^(.+)/[^/]+$")
        set(path "${CMAKE_MATCH_1}")
        if(DEFINED "may_include_${path}")
            set(${result} "${path}" PARENT_SCOPE)
            return()
        endif()
    endwhile()
    set(${result} "" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE "${ROOT}" "${ROOT}/coroutines/*.?pp" "${ROOT}/lowered/*.?pp" "${ROOT}/tools/*.?pp")
foreach(file IN LISTS files)
    folder_of("${file}" home)
    file(STRINGS "${ROOT}/${file}" lines REGEX "^ *# *include *[\"<](coroutines|lowered|tools|tests|docs|\\.\\.)/")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^[^\"<]*.([^\">]*).*" "\\1" header "${line}")
        folder_of("${header}" used)
        if(NOT used IN_LIST "may_include_${home}")
            message(SEND_ERROR " ${file} may not include ${header}: see USES in its folder's CMakeLists.txt")
        endif()
    endforeach()
endforeach()
