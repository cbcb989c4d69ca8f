# Each library has its own tern_app_create. A program that links tern::tern gets that library's, because the loader
# looks there first, and because in a static link tern::sim's is weak.
tern_module(boot_sim PART sim SOURCES sim.c)
tern_module(boot_client PART client SOURCES client.c inspector_key.c LINKS ${CMAKE_DL_LIBS})
set(inspector "")
if(TERN_SHARED)
    set(inspector libtern_inspector.so.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endif()
set_source_files_properties(inspector_key.c PROPERTIES COMPILE_DEFINITIONS "INSPECTOR_FILE=\"${inspector}\"")
