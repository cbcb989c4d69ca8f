# awk -v modules='core io ...' -f layers.awk FILE...: prints each #include that breaks the layering.
# Paths are relative to the project's root.

BEGIN {
    count = split(modules, names)
    for (i = 1; i <= count; i++) rank[names[i]] = i
    rank["tern"] = count + 1

    iso_c = "^(assert|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal|stdalign|stdarg|stdatomic|" \
            "stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|time|uchar|wchar|wctype)\\.h$"
    platform = "^(sys/.*|[a-z]*intrin|arm_neon|cpuid|dirent|dlfcn|execinfo|fcntl|iconv|malloc|netinet/udp|poll|sched|spawn|strings|termios|unistd)\\.h$"

    # Who may include each library. The benchmark's peers and floors may include any.
    users["^(pthread|semaphore)\\.h$"] = "core"
    users["^(archive|archive_entry|yaml)\\.h$"] = "io"
    users["^(lua|lauxlib|lualib)\\.h$"] = "script"
    users["^(enet/enet|sodium)\\.h$"] = "net"
    users["^jansson\\.h$"] = "asset cli games"
    users["^nettle/"] = "games"
    users["^(stb/)?stb_"] = "asset"
    users["^vorbis/"] = "asset"
    users["^AL/"] = "audio"
    users["^(SDL2/)?SDL"] = "platform"
    users["^lib(av|sw)[a-z]*/"] = "video"
    users["^epoxy/"] = "gfx"
    users["^(ft2build|hb|hb-ot|fribidi|uni(ctype|gbrk|lbrk|str|wbrk))\\.h$|^freetype/"] = "ui"
    users["^(Jolt/|Bullet[A-Za-z]*/|LinearMath/|btBullet)"] = "physics"
    users["^(algorithm|array|atomic|c(float|math|std[a-z]*|string)|memory|mutex|new|thread|utility|vector)$"] = "physics"
}

function complain(text) {
    print FILENAME ":" FNR ": " text
    failed = 1
}

function check_order(other) {
    if (!(other in rank)) complain(target " belongs to no module")
    else if (in_engine && rank[other] > rank[owner]) complain(owner " may not include the later module " other)
}

function check_quoted(    part) {
    split(target, part, "/")
    if (public) complain("a public header includes only <tern/...> and standard C")
    else if (part[1] == "tern") check_order(module_of(part[2]))
    else if (in_engine && target ~ /\.\./) complain("name another module's header from src/, not with ..")
    else if (!in_engine && target ~ /(^|\/)src\//) complain(owner " may use only public headers")
    else if (part[1] in rank && in_engine) check_order(part[1])
    else if (!is_beside(target)) check_library()
}

function is_beside(name,    path, line, found) {
    path = FILENAME
    sub(/[^\/]*$/, "", path)
    found = (getline line < (path name)) >= 0
    close(path name)
    return found
}

function check_library(    pattern) {
    if (target ~ iso_c) return
    if (public) return complain("a public header includes only <tern/...> and standard C")
    if (target ~ platform || owner == "bench") return
    for (pattern in users) {
        if (target ~ pattern) {
            if (!index(" " users[pattern] " ", " " owner " ")) complain(target " is only for: " users[pattern])
            return
        }
    }
    complain(target " is not a known library; add it to tests/project/layers.awk")
}

function module_of(name) {
    sub(/\.h$/, "", name)
    return name
}

FNR == 1 {
    split(FILENAME, folder, "/")
    public = folder[1] == "include"
    in_engine = public || folder[1] == "src"
    owner = public ? module_of(folder[3]) : in_engine ? folder[2] : folder[1]
    if (in_engine && !(owner in rank)) {
        complain(owner " is not in TERN_MODULES")
        in_engine = 0
    }
}

/^[ \t]*#[ \t]*include[ \t]*[<"]/ {
    match($0, /[<"][^>"]*/)
    target = substr($0, RSTART + 1, RLENGTH - 1)
    split(target, piece, "/")
    if (substr($0, RSTART, 1) == "\"") check_quoted()
    else if (piece[1] == "tern") check_order(module_of(piece[2]))
    else check_library()
}

END { exit failed }
