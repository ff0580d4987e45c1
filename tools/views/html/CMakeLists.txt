tracecmp_add_tool_library(views USES tools/views/pictures LINK tracecmp_cmark)
tracecmp_embed(page/*.html page/*.css page/*.js handout/*.html handout/*.css handout/*.js)
