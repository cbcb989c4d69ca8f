tern_module(io PART sim
    SOURCES cache.c embedded_source.c files.c folder_source.c letter_case.c path.c system.c user_folders.c
    LINKS Threads::Threads)
