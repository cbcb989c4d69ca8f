# How the engine's modules are compiled and gathered into tern::sim, tern::tern and tern::video.

# Flags that every program using the engine needs for bit-identical results.
set(TERN_NUMERIC_FLAGS -ffp-contract=off -fno-math-errno)
# gcc 12's vectoriser fuses alternating sums of products in spite of -ffp-contract=off, so the instructions must go.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|i.86)$")
    list(APPEND TERN_NUMERIC_FLAGS -mno-fma -mno-fma4 -mno-avx512f)
endif()

# Programs are compiled with the engine's own TERN_DEBUG, whatever their build type.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(TERN_DEFINITIONS "")
if(TERN_DEBUG OR build_type STREQUAL "DEBUG")
    set(TERN_DEFINITIONS TERN_DEBUG)
elseif(CMAKE_CONFIGURATION_TYPES)
    set(TERN_DEFINITIONS $<BUILD_INTERFACE:$<$<CONFIG:Debug>:TERN_DEBUG>>)
endif()

# Gives one of our own targets the project's language level and warnings.
function(tern_strict target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${TERN_WERROR}>:-Werror>)
endfunction()

# Unoptimised, a sanitizer also sees the accesses that an optimiser removes. The macro keeps the headers on the paths
# that they take in an optimised build.
set(TERN_QUICK_FLAGS "")
if(TERN_SANITIZE AND NOT TERN_FUZZ AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    set(TERN_QUICK_FLAGS -O0 -D__OPTIMIZE__)
endif()

# For the target's files that match `pattern`, which take a sanitizer longer to compile than to run.
function(tern_sanitize_quickly target pattern)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX ${pattern})
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${TERN_QUICK_FLAGS})
endfunction()

# The same for whole folders of tests and examples.
function(tern_compile_quickly)
    if(TERN_QUICK_FLAGS)
        add_compile_options(${TERN_QUICK_FLAGS})
    else()
        add_compile_options($<$<CONFIG:RelWithDebInfo>:-g1>)
    endif()
endfunction()

# tern_module(NAME PART sim|client|video SOURCES ... [LINKS ...])
# Declares the object library tern_NAME, which becomes part of tern::sim, tern::tern or tern::video.
function(tern_module name)
    cmake_parse_arguments(ARG "" "PART" "SOURCES;LINKS" ${ARGN})
    set(target tern_${name})
    add_library(${target} OBJECT ${ARG_SOURCES})
    tern_strict(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L ${TERN_DEFINITIONS})
    target_compile_options(${target} PRIVATE ${TERN_NUMERIC_FLAGS} -fno-semantic-interposition)
    # The others take a sanitizer longer to optimise than their tests take to run.
    if(NOT name MATCHES "^(core|ecs|app|asset|scene|physics)$")
        target_compile_options(${target} PRIVATE ${TERN_QUICK_FLAGS})
    endif()
    target_link_libraries(${target} PRIVATE ${ARG_LINKS})
    set_property(GLOBAL APPEND PROPERTY TERN_${ARG_PART}_OBJECTS $<TARGET_OBJECTS:${target}>)
    set_property(GLOBAL APPEND PROPERTY TERN_${ARG_PART}_LINKS ${ARG_LINKS})
endfunction()

# The linker flags behind `links`, for an installed static library, whose users do not have our imported targets.
function(tern_link_flags result)
    set(flags "")
    foreach(link IN LISTS ARGN)
        if(link MATCHES "^PkgConfig::(.*)")
            list(APPEND flags ${${CMAKE_MATCH_1}_LDFLAGS})
        elseif(link STREQUAL "Threads::Threads")
            list(APPEND flags -pthread)
        elseif(TARGET ${link})
            message(FATAL_ERROR "tern_link_flags does not know how an installed static library should link ${link}")
        elseif(link MATCHES "^[-/]")
            list(APPEND flags ${link})
        else()
            list(APPEND flags -l${link})
        endif()
    endforeach()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Sets `objects` and `links` to those of the modules in the named parts.
function(tern_gather)
    set(objects "")
    set(links "")
    foreach(part IN LISTS ARGN)
        get_property(more_objects GLOBAL PROPERTY TERN_${part}_OBJECTS)
        get_property(more_links GLOBAL PROPERTY TERN_${part}_LINKS)
        list(APPEND objects ${more_objects})
        list(APPEND links ${more_links})
    endforeach()
    set(objects ${objects} PARENT_SCOPE)
    set(links ${links} PARENT_SCOPE)
endfunction()

# tern_library(TARGET NAME PART...): gathers modules into the library `target`, known to users as tern::NAME.
function(tern_library target name)
    tern_gather(${ARGN})
    if(TERN_SHARED)
        add_library(${target} SHARED ${objects})
        target_link_libraries(${target} PRIVATE ${links})
        # Sanitizers leave their runtime's symbols for the program to supply.
        if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TERN_SANITIZE AND NOT TERN_FUZZ AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
            target_link_options(${target} PRIVATE LINKER:--no-undefined)
        endif()
    else()
        add_library(${target} STATIC ${objects})
        target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${links}>")
        if(TERN_INSTALL)
            tern_link_flags(flags ${links})
            set_target_properties(${target} PROPERTIES TERN_LINK_FLAGS "${flags}")
        endif()
    endif()
    add_library(tern::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT name STREQUAL "video")
        target_sources(tern_internals PRIVATE ${objects})
        target_link_libraries(tern_internals INTERFACE ${links})
    endif()
endfunction()

# tern::sim linked once more, with the other physics library, under the same file name in lib/jolt or lib/bullet.
# With that folder in LD_LIBRARY_PATH, any program of this build runs on the other library.
function(tern_spare_library)
    get_property(spare GLOBAL PROPERTY TERN_PHYSICS_SPARE)
    if(spare)
        tern_gather(sim spare_shim)
        add_library(tern_sim_spare SHARED ${objects})
        target_link_libraries(tern_sim_spare PRIVATE ${links} m)
        set_target_properties(tern_sim_spare PROPERTIES OUTPUT_NAME tern_sim
            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/${spare}
            SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    endif()
endfunction()

# tern_test_on_spare(NAME COMMAND...): repeats the test NAME on the other physics library, as NAME_jolt or NAME_bullet.
function(tern_test_on_spare name)
    get_property(spare GLOBAL PROPERTY TERN_PHYSICS_SPARE)
    if(spare)
        cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "")
        add_test(NAME ${name}_${spare} COMMAND ${ARG_UNPARSED_ARGUMENTS})
        get_test_property(${name} LABELS labels)
        set_tests_properties(${name}_${spare} PROPERTIES LABELS "${labels}" TIMEOUT 300
            ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:tern_sim_spare>;TERN_TEST_PHYSICS=${spare}")
    endif()
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT TERN_TEST_PHYSICS=${TERN_PHYSICS_LIBRARY})
endfunction()

function(tern_define_libraries)
    # The same objects with their private symbols reachable, for tests of internals. The client's come first.
    add_library(tern_internals STATIC EXCLUDE_FROM_ALL)
    target_include_directories(tern_internals INTERFACE ${PROJECT_SOURCE_DIR}/src)

    tern_library(tern tern client)
    tern_library(tern_sim sim sim sim_shim)
    tern_spare_library()
    target_link_libraries(tern PUBLIC tern_sim)
    if(NOT TERN_SHARED)
        target_link_options(tern INTERFACE "LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>tern_boot_client")
    endif()

    if(TARGET tern_films)
        tern_library(tern_video video video)
        target_link_libraries(tern_video PUBLIC tern)
    endif()

    foreach(target tern_sim tern_internals)
        target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
        target_compile_features(${target} INTERFACE c_std_11)
        target_compile_definitions(${target} INTERFACE ${TERN_DEFINITIONS})
        target_compile_options(${target} INTERFACE "$<$<COMPILE_LANGUAGE:C,CXX>:${TERN_NUMERIC_FLAGS}>")
        target_link_libraries(${target} PUBLIC m)
        if(TERN_SANITIZE)
            target_link_options(${target} INTERFACE -fsanitize=${TERN_SANITIZE})
        endif()
    endforeach()
endfunction()
