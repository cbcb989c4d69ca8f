# find_package(Tern) gives the targets tern::sim and tern::tern, and the functions tern_embed and tern_game.
include("${CMAKE_CURRENT_LIST_DIR}/TernTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TernEmbed.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TernGame.cmake")
set_property(GLOBAL PROPERTY TERN_NOTICES "${CMAKE_CURRENT_LIST_DIR}/notices")

# find_package(Tern COMPONENTS video) insists on tern::video, which an install has only if it was built with FFmpeg.
foreach(component IN LISTS Tern_FIND_COMPONENTS)
    if(TARGET tern::${component})
        set(Tern_${component}_FOUND TRUE)
    elseif(Tern_FIND_REQUIRED_${component})
        set(Tern_FOUND FALSE)
        set(Tern_NOT_FOUND_MESSAGE "This install of Tern was built without tern::${component}.")
    endif()
endforeach()
