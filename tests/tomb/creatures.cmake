set(creature_sources arena beasts foes main paths)
list(TRANSFORM creature_sources REPLACE ".+" "creatures/\\0.c")
tern_test(tomb_creatures SOURCES ${creature_sources} LINKS tern_tomb_support)
# Designated and positional fields mix freely in its tables of moments.
target_compile_options(test_tomb_creatures PRIVATE -Wno-missing-field-initializers)
add_test(NAME tomb_creatures_long COMMAND test_tomb_creatures long)
set_tests_properties(tomb_creatures_long PROPERTIES LABELS slow TIMEOUT 300)
