pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22)

tern_module(platform PART client
    SOURCES events.c feature.c window.c
    LINKS PkgConfig::SDL2)
