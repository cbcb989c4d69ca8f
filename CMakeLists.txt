cmake_minimum_required(VERSION 3.21)
project(Tern VERSION 0.1.0 DESCRIPTION "A deterministic, data-oriented 3D game engine in C11" LANGUAGES C)

option(BUILD_SHARED_LIBS "Build the engine as shared libraries" ON)
option(TERN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TERN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

include(cmake/TernModules.cmake)
include(cmake/TernEmbed.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# In layer order: a module may include only those before it.
set(TERN_MODULES core io ecs app asset input scene platform gfx render boot)
foreach(module IN LISTS TERN_MODULES)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
        add_subdirectory(src/${module})
    endif()
endforeach()
tern_define_libraries()

if(TERN_BUILD_TESTS)
    enable_testing()
endif()

foreach(folder cli examples bench)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()

if(TERN_BUILD_TESTS)
    add_subdirectory(tests)
endif()
