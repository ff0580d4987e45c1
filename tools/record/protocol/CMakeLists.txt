# The watcher. Only a user's compiled file may link it, because it takes over operator new.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tracecmp_protocol STATIC ${sources})
tracecmp_compile_quickly(tracecmp_protocol)
tracecmp_use_folders(tracecmp_protocol tools/inspect)
tracecmp_check_pointers(tracecmp_protocol)
