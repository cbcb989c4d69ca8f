pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

tern_module(io PART sim
    SOURCES cache.c embedded_source.c files.c folder_source.c letter_case.c path.c system.c user_folders.c
        yaml_names.c yaml_numbers.c yaml_parse.c yaml_tree.c yaml_write.c
    LINKS Threads::Threads PkgConfig::YAML)
