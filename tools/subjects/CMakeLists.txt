tracecmp_add_tool_library(subjects ALSO program/*.cpp USES tools/catalog tools/csharp tools/project)
