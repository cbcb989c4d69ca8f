# shellcheck shell=bash
# test_libraries.sh SCRATCH SIM_LIBRARY CLIENT_LIBRARY [VIDEO_LIBRARY]: what the shared libraries load, import and export.
source "$(dirname "$0")/common.sh"

desktop='lib(SDL|epoxy|GL|EGL|OpenGL|X11|xcb|wayland|openal|asound|pulse)'
if ldd "$1" | grep -E "^\s*$desktop"; then
    fail "tern::sim loads a window, graphics or audio library"
fi
ldd "$2" | grep -E "^\s*$desktop" >/dev/null || fail "the check does not recognise the libraries of tern::tern"

ffmpeg='^\s*lib(avformat|avcodec|avutil|swscale|swresample)\.'
for library in "$(dirname "$1")"/libtern*.so; do
    if [[ $library != */libtern_video.so ]] && ldd "$library" | grep -E "$ffmpeg"; then
        fail "$library loads FFmpeg"
    fi
done
[[ ! ${3-} ]] || equals "$(ldd "$3" | grep -cE "$ffmpeg")" 5

# These differ between C libraries in their last bits, so the simulation must use core's.
inexact='^(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot)[fl]?(@| )'
imported=$(nm --dynamic --undefined-only --format=posix "$1")
contains "$imported" realloc
equals "$(grep -E "$inexact" <<<"$imported")" ""

exported=$(nm --dynamic --defined-only --format=posix "$@" | awk 'NF > 2 && $1 !~ /^_/ {print $1}')
contains "$exported" tern_alloc
equals "$(grep -v '^tern_' <<<"$exported")" ""
