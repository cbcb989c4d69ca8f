# AUTO builds tern::video if FFmpeg's libraries are there.
set(TERN_VIDEO AUTO CACHE STRING "Build tern::video, which links FFmpeg: ON, OFF or AUTO")
string(TOUPPER "${TERN_VIDEO}" wanted)
if(NOT wanted)
    return()
endif()
# FFmpeg 5.1 is the first with AVChannelLayout.
pkg_check_modules(FFMPEG QUIET IMPORTED_TARGET GLOBAL libavformat>=59.27 libavcodec libavutil libswscale libswresample)
if(NOT FFMPEG_FOUND AND wanted STREQUAL "AUTO")
    message(STATUS "tern::video is left out, since FFmpeg 5.1 or later was not found")
    return()
elseif(NOT FFMPEG_FOUND)
    message(FATAL_ERROR "TERN_VIDEO needs FFmpeg 5.1 or later: install libavformat-dev and libswscale-dev")
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
tern_module(films PART video SOURCES ${sources} LINKS PkgConfig::FFMPEG Threads::Threads)
tern_embed(tern_films SYMBOL tern_film_shaders BASE shaders FILES vertex.glsl fragment.glsl)
