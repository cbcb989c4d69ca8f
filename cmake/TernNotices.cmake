# Gathers the licences of what is inside the engine or travels with it, for the install and for packed games.
set(TERN_PACKAGE_FOLDER ${PROJECT_BINARY_DIR}/lib/cmake/Tern)
set(notices ${TERN_PACKAGE_FOLDER}/notices)
set_property(GLOBAL PROPERTY TERN_NOTICES ${notices})
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${notices}/LICENSE COPYONLY)

find_file(TERN_FONT_LICENSE NAMES copyright LICENSE NO_DEFAULT_PATH DOC "The licence of the DejaVu fonts"
    PATHS ${TERN_FONT_FOLDER} ${TERN_FONT_FOLDER}/.. /usr/share/doc/fonts-dejavu-core
        /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
if(TERN_FONT_LICENSE)
    configure_file(${TERN_FONT_LICENSE} ${notices}/LICENSE.DejaVu COPYONLY)
else()
    message(WARNING "Installs and packed games will lack the DejaVu fonts' licence: name it with -DTERN_FONT_LICENSE=FILE")
endif()

# conda leaves a package's licence in its cache.
get_filename_component(jolt_dir "${TERN_JOLT_FILE}" DIRECTORY)
file(GLOB record ${jolt_dir}/../conda-meta/jolt-physics-*.json)
if(record AND TERN_PHYSICS_LIBRARY STREQUAL "jolt")
    file(READ ${record} record)
    string(JSON unpacked ERROR_VARIABLE failed GET "${record}" extracted_package_dir)
    if(EXISTS ${unpacked}/info/licenses/LICENSE)
        file(COPY_FILE ${unpacked}/info/licenses/LICENSE ${notices}/LICENSE.Jolt ONLY_IF_DIFFERENT)
    endif()
endif()
