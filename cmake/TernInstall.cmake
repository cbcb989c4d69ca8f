# The install and its archive. Every path in it is relative, so the tree may be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tern)
set(staging ${PROJECT_BINARY_DIR}/package)
if(APPLE)
    set(origin @loader_path)
else()
    set(origin $ORIGIN)
endif()

# A Jolt that the linker would not find by itself travels with the install.
set(private_dir ${CMAKE_INSTALL_LIBDIR}/tern)
set(library_path ${origin})
set(carries_jolt OFF)
cmake_path(GET TERN_JOLT_FILE PARENT_PATH jolt_dir)
if(TERN_PHYSICS_LIBRARY STREQUAL "jolt" AND NOT jolt_dir IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set(carries_jolt ON)
    list(APPEND library_path ${origin}/tern)
    cmake_path(GET TERN_JOLT_FILE FILENAME jolt_name)
    file(MAKE_DIRECTORY ${staging})
    # Its debug information is fifteen times its size.
    execute_process(COMMAND ${CMAKE_STRIP} -S -o ${staging}/${jolt_name} ${TERN_JOLT_FILE} RESULT_VARIABLE failed)
    if(failed)
        file(COPY_FILE ${TERN_JOLT_FILE} ${staging}/${jolt_name})
    endif()
    install(FILES ${staging}/${jolt_name} DESTINATION ${private_dir})

    # conda leaves a package's licence in its cache.
    file(GLOB record ${jolt_dir}/../conda-meta/jolt-physics-*.json)
    if(record)
        file(READ ${record} record)
        string(JSON unpacked ERROR_VARIABLE failed GET "${record}" extracted_package_dir)
        install(FILES ${unpacked}/info/licenses/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tern
            RENAME LICENSE.Jolt OPTIONAL)
    endif()
endif()

# tern_install_library(TARGET NAME DESCRIPTION REQUIRES CFLAGS LIBS): the library and its file NAME.pc.
function(tern_install_library target name description requires cflags libs)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "${library_path}" INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${target} EXPORT TernTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    get_property(static_flags TARGET ${target} PROPERTY TERN_LINK_FLAGS)
    set(exported ${static_flags})
    if(carries_jolt AND TERN_JOLT_FILE IN_LIST static_flags)
        string(REPLACE ${TERN_JOLT_FILE} $<INSTALL_PREFIX>/${private_dir}/${jolt_name} exported "${static_flags}")
        string(REPLACE ${TERN_JOLT_FILE} "\${libdir}/tern/${jolt_name};-Wl,-rpath,\${libdir}/tern" static_flags
            "${static_flags}")
    endif()
    foreach(flag IN LISTS exported)
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<INSTALL_INTERFACE:${flag}>")
    endforeach()
    string(JOIN " " libs -l${target} ${static_flags} ${libs})
    list(JOIN cflags " " cflags)
    foreach(kind LIBDIR INCLUDEDIR)
        file(RELATIVE_PATH relative_${kind} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${kind}})
        string(REGEX REPLACE "/$" "" relative_${kind} "${relative_${kind}}")
    endforeach()
    configure_file(${PROJECT_SOURCE_DIR}/cmake/tern.pc.in ${staging}/${name}.pc @ONLY)
    install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(sim_cflags "-I\${includedir}" ${TERN_NUMERIC_FLAGS})
set(sim_libs -lm)
if(TERN_DEFINITIONS STREQUAL "TERN_DEBUG")
    list(APPEND sim_cflags -DTERN_DEBUG)
endif()
if(TERN_SHARED)
    list(APPEND sim_libs "-Wl,-rpath,\${libdir}")
endif()
if(TERN_SANITIZE)
    list(APPEND sim_libs -fsanitize=${TERN_SANITIZE})
endif()
tern_install_library(tern_sim tern-sim "Tern's simulation, with no window or graphics" "" "${sim_cflags}" "${sim_libs}")
tern_install_library(tern tern "${PROJECT_DESCRIPTION}" "tern-sim = ${PROJECT_VERSION}" "" "")

if(TARGET tern_cli)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    string(REPLACE ${origin} ${origin}/${bin_to_lib} program_path "${library_path}")
    set_target_properties(tern_cli tern_play PROPERTIES INSTALL_RPATH "${program_path}"
        INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS tern_cli tern_play)
endif()

install(DIRECTORY include/tern TYPE INCLUDE)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tern)
# The built-in fonts must travel with their notice.
find_file(TERN_FONT_LICENSE NAMES copyright LICENSE NO_DEFAULT_PATH DOC "The licence of the DejaVu fonts"
    PATHS ${TERN_FONT_FOLDER} ${TERN_FONT_FOLDER}/.. /usr/share/doc/fonts-dejavu-core
        /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
if(TERN_FONT_LICENSE)
    install(FILES ${TERN_FONT_LICENSE} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tern RENAME LICENSE.DejaVu)
else()
    message(WARNING "The install will lack the DejaVu fonts' licence: name its file with -DTERN_FONT_LICENSE=FILE")
endif()
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tern OPTIONAL)

install(EXPORT TernTargets NAMESPACE tern:: DESTINATION ${package_dir})
write_basic_package_version_file(${staging}/TernConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/TernConfig.cmake cmake/TernEmbed.cmake ${staging}/TernConfigVersion.cmake
    DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_PACKAGE_VENDOR "The Tern contributors")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    string(TOLOWER "tern-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
    include(CPack)
endif()
