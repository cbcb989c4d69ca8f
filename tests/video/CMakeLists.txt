if(NOT TARGET tern_video)
    add_test(NAME video COMMAND false)
    set_tests_properties(video PROPERTIES DISABLED ON)
    return()
endif()

tern_test(video SOURCES test_playing.c maker.c rig.c LINKS tern::video PkgConfig::FFMPEG LABELS threads)
tern_test(video_pictures SOURCES test_pictures.c maker.c rig.c LINKS tern::video PkgConfig::FFMPEG)
