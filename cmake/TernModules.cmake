# How the engine's modules are compiled and gathered into tern::sim and tern::tern.

# Flags that every program using the engine needs for bit-identical results.
set(TERN_NUMERIC_FLAGS -ffp-contract=off -fno-math-errno)

# Gives one of our own targets the project's language level and warnings.
function(tern_strict target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${TERN_WERROR}>:-Werror>)
endfunction()

# tern_module(NAME PART sim|client SOURCES ... [LINKS ...])
# Declares the object library tern_NAME, which becomes part of tern::sim or, for client, of tern::tern.
function(tern_module name)
    cmake_parse_arguments(ARG "" "PART" "SOURCES;LINKS" ${ARGN})
    set(target tern_${name})
    add_library(${target} OBJECT ${ARG_SOURCES})
    tern_strict(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
    target_compile_options(${target} PRIVATE ${TERN_NUMERIC_FLAGS} -fno-semantic-interposition)
    target_link_libraries(${target} PRIVATE ${ARG_LINKS})
    set_property(GLOBAL APPEND PROPERTY TERN_${ARG_PART}_OBJECTS $<TARGET_OBJECTS:${target}>)
    set_property(GLOBAL APPEND PROPERTY TERN_${ARG_PART}_LINKS ${ARG_LINKS})
endfunction()

function(tern_define_libraries)
    get_property(sim_objects GLOBAL PROPERTY TERN_sim_OBJECTS)
    get_property(sim_links GLOBAL PROPERTY TERN_sim_LINKS)
    get_property(client_objects GLOBAL PROPERTY TERN_client_OBJECTS)
    get_property(client_links GLOBAL PROPERTY TERN_client_LINKS)

    add_library(tern_sim ${sim_objects})
    add_library(tern::sim ALIAS tern_sim)
    target_include_directories(tern_sim PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_options(tern_sim INTERFACE ${TERN_NUMERIC_FLAGS})
    target_link_libraries(tern_sim PUBLIC m PRIVATE ${sim_links})

    if(client_objects)
        add_library(tern ${client_objects})
        add_library(tern::tern ALIAS tern)
        target_link_libraries(tern PUBLIC tern_sim PRIVATE ${client_links})
    endif()

    # The same objects with their private symbols reachable, for tests of internals.
    add_library(tern_internals STATIC EXCLUDE_FROM_ALL ${client_objects} ${sim_objects})
    target_include_directories(tern_internals INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(tern_internals INTERFACE ${TERN_NUMERIC_FLAGS})
    target_link_libraries(tern_internals INTERFACE m ${sim_links} ${client_links})
endfunction()
