# The launcher is a library so that tests can run it.
set(parts art chooser folder importer launcher levels library notices offers packs pages pictures process session words)
list(TRANSFORM parts REPLACE ".+" "launcher/\\0.c")
add_library(tern_launcher STATIC ${parts})
tern_embed(tern_launcher SYMBOL launcher_pictures BASE launcher/pictures
    FILES arena.jpg gems.jpg physics.jpg showcase.jpg space.jpg swarm.jpg tomb.jpg ui.jpg)
tern_embed(tern_launcher SYMBOL launcher_catalogues BASE launcher/po FILES ar.po de.po es.po fr.po)
tern_embed(tern_launcher SYMBOL launcher_scripts BASE ${PROJECT_SOURCE_DIR}/examples FILES gems.lua)
tern_strict(tern_launcher)
target_include_directories(tern_launcher INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tern_launcher PUBLIC tern::tern PRIVATE PkgConfig::JANSSON)
tern_sanitize_quickly(tern_launcher .)

target_sources(tern_cli PRIVATE launcher/command.c)
target_link_libraries(tern_cli PRIVATE tern_launcher)
