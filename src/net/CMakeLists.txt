pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

tern_module(net PART sim
    SOURCES stop.c
    LINKS PkgConfig::ENET PkgConfig::SODIUM)
include(rollback/sources.cmake)
