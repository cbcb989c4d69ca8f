# find_package(Tern) gives the targets tern::sim and tern::tern, and the function tern_embed.
include("${CMAKE_CURRENT_LIST_DIR}/TernTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TernEmbed.cmake")
