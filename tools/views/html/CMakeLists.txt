tracecmp_add_tool_library(html USES tools/views)
tracecmp_embed(page/*.html page/*.css page/*.js)
