pkg_check_modules(OPENAL REQUIRED IMPORTED_TARGET GLOBAL openal)

tern_module(audio PART client
    SOURCES clips.c cues.c device.c feature.c feeds.c queue.c space.c streams.c tracks.c voices.c
    LINKS PkgConfig::OPENAL Threads::Threads)
