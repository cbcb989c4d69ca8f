tern_module(core PART sim
    SOURCES
        arena.c array.c bitset.c clock.c embedded.c hash.c ids.c log.c map.c memory.c
    LINKS Threads::Threads)
