set(creature_sources boxes breeds creatures deeds missiles moods steering stride terrain thought
    kinds/bat kinds/bear kinds/wolf)
list(TRANSFORM creature_sources REPLACE ".+" "creatures/\\0.c")
target_sources(tern_tomb_game PRIVATE ${creature_sources})
