tern_test(platform SOURCES test_offscreen.c LINKS tern::tern PkgConfig::EPOXY)

find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
find_program(OPENBOX openbox)
pkg_check_modules(XLIB REQUIRED IMPORTED_TARGET GLOBAL x11)
tern_test(platform_desktop SOURCES test_desktop.c LINKS tern::tern PkgConfig::EPOXY PkgConfig::XLIB)
if(XVFB_RUN AND XDOTOOL AND OPENBOX)
    target_compile_definitions(test_platform_desktop PRIVATE XVFB_RUN="${XVFB_RUN}")
endif()

# Virtual pads with motors came with SDL 2.24.
if(SDL2_VERSION VERSION_GREATER_EQUAL 2.24)
    tern_test(platform_pads SOURCES test_pads.c LINKS tern::tern PkgConfig::SDL2)
endif()
