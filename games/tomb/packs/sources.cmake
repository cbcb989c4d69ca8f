pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET GLOBAL nettle)
target_sources(tern_tomb_game PRIVATE packs/glidos.c packs/match.c packs/packs.c)
target_link_libraries(tern_tomb_game PRIVATE PkgConfig::NETTLE)
