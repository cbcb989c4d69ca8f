# tern_game(TARGET [ASSETS path...] [NOTICES file...])
# Names the program that `tern dev` runs and `tern pack` packs. ASSETS are files or folders, which appear beside the
# program under their own last names. NOTICES are packed with the libraries' licences.

# Another link of the game's own objects.
function(tern_game_again name game)
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${game}>)
    target_link_libraries(${name} PRIVATE $<TARGET_PROPERTY:${game},LINK_LIBRARIES>)
    target_link_directories(${name} PRIVATE $<TARGET_PROPERTY:${game},LINK_DIRECTORIES>)
    target_link_options(${name} PRIVATE $<TARGET_PROPERTY:${game},LINK_OPTIONS>)
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
    if(CXX IN_LIST languages)
        set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    endif()
    add_dependencies(${name} ${game})
endfunction()

function(tern_game game)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "ASSETS;NOTICES")
    if(NOT TARGET ${game} OR ARG_UNPARSED_ARGUMENTS OR TARGET tern_game_library)
        message(FATAL_ERROR "Call tern_game(TARGET [ASSETS path...] [NOTICES file...]) once, after add_executable(TARGET ...)")
    endif()
    set(work ${CMAKE_BINARY_DIR}/tern)
    foreach(kind ASSETS NOTICES)
        set(${kind} "")
        foreach(path IN LISTS ARG_${kind})
            get_filename_component(path "${path}" ABSOLUTE)
            if(NOT EXISTS "${path}")
                message(FATAL_ERROR "tern_game: ${kind} names ${path}, which does not exist")
            endif()
            list(APPEND ${kind} "${path}")
        endforeach()
    endforeach()
    # The program may be built among the sources, where a link must not take the place of a real file.
    set(link [[test "$1" -ef "$2" || (test -e "$2" && test ! -L "$2") || ln -sfn "$1" "$2"]])
    foreach(path IN LISTS ASSETS)
        cmake_path(GET path FILENAME name)
        add_custom_command(TARGET ${game} POST_BUILD VERBATIM
            COMMAND sh -c ${link} sh ${path} $<TARGET_FILE_DIR:${game}>/${name})
    endforeach()

    # With the middle two, a mistake is reported at the game's line, without a note for each macro on the way. The last
    # keeps line numbers for a crash's backtrace.
    target_compile_options(${game} PRIVATE -fPIC $<$<COMPILE_LANG_AND_ID:C,GNU>:-ftrack-macro-expansion=0>
        $<$<COMPILE_LANG_AND_ID:C,Clang>:-fmacro-backtrace-limit=1> $<$<CONFIG:Release>:-g1>)
    # A packed program does not tell players where its sources were.
    if(CMAKE_BUILD_TYPE STREQUAL "Release")
        target_compile_options(${game} PRIVATE "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=/${game}")
    endif()

    add_library(tern_game_library MODULE EXCLUDE_FROM_ALL)
    tern_game_again(tern_game_library ${game})
    set_target_properties(tern_game_library PROPERTIES OUTPUT_NAME game PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${work})
    target_link_options(tern_game_library PRIVATE LINKER:-Bsymbolic)

    # The system's copy of a common library comes before the packed one, since its graphics driver may need a newer one.
    # Unlike RUNPATH, RPATH also applies to the libraries' own libraries.
    add_executable(tern_game_program EXCLUDE_FROM_ALL)
    tern_game_again(tern_game_program ${game})
    set_target_properties(tern_game_program PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${work} BUILD_WITH_INSTALL_RPATH ON
        INSTALL_RPATH_USE_LINK_PATH OFF
        INSTALL_RPATH "$ORIGIN/lib;/usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu/.;/usr/lib64/.;/usr/lib/.;$ORIGIN/lib/fallback")
    target_link_options(tern_game_program PRIVATE LINKER:--disable-new-dtags)

    get_property(engine_notices GLOBAL PROPERTY TERN_NOTICES)
    file(GENERATE OUTPUT ${work}/game.cmake CONTENT "
set(NAME [==[$<TARGET_FILE_NAME:${game}>]==])
set(VERSION [==[${PROJECT_VERSION}]==])
set(PROCESSOR [==[${CMAKE_SYSTEM_PROCESSOR}]==])
set(BUILT [==[$<TARGET_FILE:${game}>]==])
set(PROGRAM [==[$<TARGET_FILE:tern_game_program>]==])
set(ASSETS [==[${ASSETS}]==])
set(NOTICES [==[${NOTICES}]==])
set(ENGINE_NOTICES [==[${engine_notices}]==])
set(STRIP [==[${CMAKE_STRIP}]==])
set(OUTPUT [==[${CMAKE_BINARY_DIR}]==])
")
    add_custom_target(tern_game_pack VERBATIM USES_TERMINAL COMMENT "Packing ${game}"
        COMMAND ${CMAKE_COMMAND} -DGAME=${work}/game.cmake -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TernPack.cmake > /dev/null)
    add_dependencies(tern_game_pack tern_game_program)
endfunction()
