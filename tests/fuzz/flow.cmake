# Tomb's rules, with the Lua that its scripts need. Of the menus, only their models are linked.
get_target_property(sources tern_tomb_game SOURCES)
list(FILTER sources INCLUDE REGEX "\\.c$")
list(FILTER sources EXCLUDE REGEX "(^|/)(view|effects|show|packs)/|info\\.c|\\.embedded/")
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/games/tomb/ REGEX "^[^/]")
get_target_property(lua tern_script SOURCES)
list(TRANSFORM lua PREPEND ${PROJECT_SOURCE_DIR}/src/script/)
add_library(tern_fuzzed_tomb STATIC EXCLUDE_FROM_ALL ${sources} ${lua})
target_include_directories(tern_fuzzed_tomb PUBLIC ${PROJECT_SOURCE_DIR}/games PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tern_fuzzed_tomb PUBLIC tern_fuzzed PkgConfig::LUA PkgConfig::NETTLE)
tern_embed(tern_fuzzed_tomb SYMBOL tomb_scripts BASE ${PROJECT_SOURCE_DIR}/games/tomb/flow/scripts
    FILES common.lua expansion.lua original.lua own.lua)

tern_fuzz(level SEEDED_BY tomb_level)
tern_fuzz(flow SEEDED_BY tomb_flow)
target_link_libraries(fuzz_level PRIVATE tern_fuzzed_tomb)
target_link_libraries(fuzz_flow PRIVATE tern_fuzzed_tomb)
