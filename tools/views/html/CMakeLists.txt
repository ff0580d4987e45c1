tracecmp_add_tool_library(views USES tools/views)
tracecmp_embed(page/*.html page/*.css page/*.js)
