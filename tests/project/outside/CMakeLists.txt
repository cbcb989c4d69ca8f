# A user's project. It fetches Tern from TERN_URL, or else finds an install.
cmake_minimum_required(VERSION 3.21)
project(Outside LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()

if(TERN_URL)
    include(FetchContent)
    FetchContent_Declare(Tern GIT_REPOSITORY "${TERN_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(Tern)
else()
    find_package(Tern 0.1 REQUIRED)
endif()

add_executable(server server.c)
target_link_libraries(server PRIVATE tern::sim)

add_executable(falling falling.c)
target_link_libraries(falling PRIVATE tern::sim)

add_executable(game game.c)
target_link_libraries(game PRIVATE tern::tern)

add_executable(embedded embedded.c)
target_link_libraries(embedded PRIVATE tern::sim)
tern_embed(embedded SYMBOL data FILES hello.txt)

if(TARGET tern::video AND NOT TERN_URL)
    find_package(Tern 0.1 REQUIRED COMPONENTS video)
    add_executable(cinema cinema.c)
    target_link_libraries(cinema PRIVATE tern::video)
endif()
