cmake_minimum_required(VERSION 3.21)
project(@NAME@ VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Werror=implicit-function-declaration)

# The hint is where Tern was when this game was made. -DTern_ROOT=FOLDER comes before it.
find_package(Tern 0.1 REQUIRED HINTS "@ENGINE@")

set(sources src/game.c src/hero.c src/level.c src/menus.c)

add_executable(@NAME@ src/main.c ${sources})
target_link_libraries(@NAME@ PRIVATE tern::tern)
tern_game(@NAME@ ASSETS assets)

enable_testing()
add_executable(test_game tests/test_game.c ${sources})
target_include_directories(test_game PRIVATE src)
target_link_libraries(test_game PRIVATE tern::tern)
add_test(NAME game COMMAND test_game WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
