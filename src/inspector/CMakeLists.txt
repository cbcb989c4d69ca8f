file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
tern_module(inspecting PART inspector SOURCES ${sources})

# For when tern::tern is defined. It does not link this library, so that a packed game is without it.
function(tern_define_inspector)
    tern_library(tern_inspector inspector inspector)
    target_link_libraries(tern_inspector PUBLIC tern)
    # Nothing in a game names it, so the linker must be told to keep it.
    target_link_options(tern_inspector INTERFACE "LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>tern_inspector_feature")
endfunction()

function(tern_install_inspector)
    set(libs "")
    if(NOT TERN_SHARED)
        set(libs -Wl,-u,tern_inspector_feature)
    endif()
    tern_install_library(tern_inspector tern-inspector "Tern's inspector" "tern = ${PROJECT_VERSION}" "" "${libs}")
endfunction()
