# The demos are a library so that tests can run them.
add_library(tern_cli_demos STATIC orbit.c swarm.c swarm_view.c)
target_sources(tern_cli_demos PRIVATE yard/bounds.c yard/character.c yard/crates.c yard/droppers.c yard/floor.c
    yard/platforms.c yard/rewind.c yard/thrower.c yard/view.c yard/yard.c)
tern_embed(tern_cli_demos SYMBOL demo_models BASE ${PROJECT_SOURCE_DIR}/examples FILES bird.glb robot.glb)
tern_strict(tern_cli_demos)
target_include_directories(tern_cli_demos INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tern_cli_demos PUBLIC tern::tern)

add_executable(tern_cli demo.c info.c main.c view.c view_clips.c view_scene.c)
tern_strict(tern_cli)
set_target_properties(tern_cli PROPERTIES OUTPUT_NAME tern)
target_link_libraries(tern_cli PRIVATE tern_cli_demos PkgConfig::JANSSON)

target_sources(tern_cli_demos PRIVATE showcase/buildings.c showcase/clay.c showcase/harbour.c showcase/land.c
    showcase/life.c showcase/showcase.c showcase/view.c)
tern_embed(tern_cli_demos SYMBOL showcase_files FILES showcase/beam.glsl showcase/sea.glsl showcase/vignette.glsl
    showcase/wind.glsl)

target_sources(tern_cli_demos PRIVATE workshop/workshop.c workshop/menus.c)
tern_embed(tern_cli_demos SYMBOL workshop_catalogues BASE workshop/po FILES ar.po de.po)

# Each folder of templates/ is a game that `tern new` can make.
file(GLOB_RECURSE templates RELATIVE ${PROJECT_SOURCE_DIR}/templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*)
tern_embed(tern_cli SYMBOL template_files BASE ${PROJECT_SOURCE_DIR}/templates FILES ${templates})
target_sources(tern_cli PRIVATE project/build.c project/new.c)
if(TARGET tern_dev)
    add_dependencies(tern_cli tern_dev)
    set_property(SOURCE project/build.c PROPERTY COMPILE_DEFINITIONS HAS_TERN_DEV)
endif()

include(launcher/sources.cmake)

add_executable(tern_play play.c)
tern_strict(tern_play)
set_target_properties(tern_play PROPERTIES OUTPUT_NAME tern-play)
target_link_libraries(tern_play PRIVATE tern::tern)
add_dependencies(tern_cli tern_play)

# The arena's rules need no window, and are all that its server has.
add_library(tern_arena STATIC arena/bots.c arena/rules.c)
tern_strict(tern_arena)
target_include_directories(tern_arena INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tern_arena PUBLIC tern::sim)
target_sources(tern_cli_demos PRIVATE arena/menu.c arena/stadium.c arena/view.c)
target_link_libraries(tern_cli_demos PUBLIC tern_arena)

add_executable(tern_arena_server arena/server.c)
tern_strict(tern_arena_server)
set_target_properties(tern_arena_server PROPERTIES OUTPUT_NAME tern-arena-server)
target_link_libraries(tern_arena_server PRIVATE tern_arena)
add_dependencies(tern_cli tern_arena_server)

tern_sanitize_quickly(tern_cli_demos "arena/|yard/|workshop/")
tern_sanitize_quickly(tern_cli .)
