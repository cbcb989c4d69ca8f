# shellcheck shell=bash
# libraries.sh SERVER GAME: the server loads no window, graphics, font or audio library, and the game does.
set -eu
desktop='^\s*lib(tern\.|SDL|epoxy|GL|EGL|OpenGL|X11|xcb|wayland|openal|asound|pulse|freetype|harfbuzz)'
server=$(ldd "$1")
game=$(ldd "$2")
grep -q libenet <<<"$server"
grep -qE "$desktop" <<<"$game"
if grep -E "$desktop" <<<"$server"; then
    exit 1
fi
