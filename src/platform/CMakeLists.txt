pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22)

tern_module(platform PART client
    SOURCES controls.c events.c feature.c pads.c text.c window.c
    LINKS PkgConfig::SDL2)
