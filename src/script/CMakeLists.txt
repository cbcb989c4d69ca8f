pkg_search_module(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54 lua>=5.4)
tern_module(script PART sim
    SOURCES
        access.c calls.c convert.c data.c data_lines.c declare.c entities.c feature.c freeze.c functions.c library.c
        library_math.c library_tables.c library_text.c refs.c source.c systems.c systems_run.c vectors.c vm.c
    LINKS PkgConfig::LUA)
