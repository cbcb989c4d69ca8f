set(creature_kinds bat bear centaur crocodile double egg giant_mutant gorilla gunman lion mummy mutant natla pierre raptor
    rat skater t_rex wolf)
list(TRANSFORM creature_kinds PREPEND kinds/)
set(creature_sources boxes breeds creatures deeds missiles moods steering stride tactics terrain thought
    ${creature_kinds})
list(TRANSFORM creature_sources REPLACE ".+" "creatures/\\0.c")
target_sources(tern_tomb_game PRIVATE ${creature_sources})
