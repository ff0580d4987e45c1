tracecmp_add_tool_library(jobs ALSO sandboxed/*.cpp USES tools/prove/coroutines tools/prove tools/views/listing tools/views/html)
tracecmp_embed(sandboxed/samples/*.in)
