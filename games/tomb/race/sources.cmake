target_sources(tern_tomb_game PRIVATE race/company.c race/race.c race/runs.c race/shade.c)

add_executable(tern_tomb_relay race/relay.c)
tern_strict(tern_tomb_relay)
set_target_properties(tern_tomb_relay PROPERTIES OUTPUT_NAME tern-tomb-relay)
target_link_libraries(tern_tomb_relay PRIVATE tern::sim)
add_dependencies(tern_cli tern_tomb_relay)
