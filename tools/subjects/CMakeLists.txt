tracecmp_add_tool_library(jobs ALSO program/*.cpp USES tools/catalog tools/csharp tools/project)
