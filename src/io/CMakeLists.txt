pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET GLOBAL libarchive)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)

tern_module(io PART sim
    SOURCES
        archive_mount.c
        cache.c
        catalogue.c
        contents.c
        cue.c
        disc.c
        embedded_source.c
        entries.c
        files.c
        folder_source.c
        import.c
        letter_case.c
        listing.c
        path.c
        placeholders.c
        plural_rule.c
        po.c
        rar_header.c
        staging.c
        stream.c
        system.c
        text.c
        translations.c
        unpacker.c
        user_folders.c
        yaml_names.c
        yaml_numbers.c
        yaml_parse.c
        yaml_tree.c
        yaml_write.c
        zip.c
    LINKS PkgConfig::ARCHIVE PkgConfig::YAML Threads::Threads)
