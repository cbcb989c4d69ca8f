set(creature_sources arena beasts everything foes main paths)
list(TRANSFORM creature_sources REPLACE ".+" "creatures/\\0.c")
tern_test(tomb_creatures SOURCES ${creature_sources} LINKS tern_tomb_support)
# Designated and positional fields mix freely in its tables of moments.
target_compile_options(test_tomb_creatures PRIVATE -Wno-missing-field-initializers)
add_test(NAME tomb_creatures_long COMMAND test_tomb_creatures long)
add_test(NAME tomb_everything COMMAND test_tomb_creatures everything)
set_tests_properties(tomb_creatures_long tomb_everything PROPERTIES LABELS slow TIMEOUT 300)
