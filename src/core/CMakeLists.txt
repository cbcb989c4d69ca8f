tern_module(core PART sim
    SOURCES
        arena.c array.c bitset.c clock.c crc.c embedded.c hash.c ids.c log.c map.c memory.c
        color.c double.c exponential.c geometry.c matrix.c quat.c trig.c wrap.c
        jobs.c reflect.c signal_stack.c task.c
    LINKS Threads::Threads)
