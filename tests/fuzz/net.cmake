# The module, less rollback, which has targets of its own.
get_target_property(sources tern_net SOURCES)
list(FILTER sources EXCLUDE REGEX "rollback/")
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/net/)
add_library(tern_fuzzed_net STATIC ${sources})
set_target_properties(tern_fuzzed_net PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_include_directories(tern_fuzzed_net PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tern_fuzzed_net PUBLIC tern_fuzzed PkgConfig::ENET PkgConfig::SODIUM)

foreach(name session replication)
    tern_fuzz(${name} SEEDED_BY net)
    target_link_libraries(fuzz_${name} PRIVATE tern_fuzzed_net)
endforeach()
