# A small project with a library, for docs/guides/real-programs.md.
cmake_minimum_required(VERSION 3.25)
project(breakfast CXX)
set(CMAKE_CXX_STANDARD 20)

add_library(relay vendor/relay/src/loop.cpp)
target_include_directories(relay PUBLIC vendor/relay/include)

add_executable(breakfast app/main.cpp app/kettle.cpp)
target_compile_definitions(breakfast PRIVATE CUPS=2)
target_link_libraries(breakfast PRIVATE relay)
