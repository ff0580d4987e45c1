find_package(Iconv REQUIRED)

tracecmp_add_tool_library(subjects ALSO mirror/*.cpp program/*.cpp
                          USES tools/catalog tools/csharp tools/lower LINK Iconv::Iconv)
