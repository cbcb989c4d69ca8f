foreach(part flight parts planet view hud)
    include(${part}.cmake)
endforeach()
