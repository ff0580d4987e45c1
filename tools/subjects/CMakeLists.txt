find_package(Iconv REQUIRED)
find_package(yaml-cpp 0.8 REQUIRED)

tracecmp_add_tool_library(subjects ALSO mirror/*.cpp port/*.cpp program/*.cpp project/*.cpp
                          USES tools/catalog tools/csharp tools/port
                          LINK Iconv::Iconv yaml-cpp::yaml-cpp)
