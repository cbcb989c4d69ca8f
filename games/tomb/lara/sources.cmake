foreach(name air death ground hanging lara look probe rules steps surface using vault water)
    target_sources(tern_tomb_game PRIVATE ${CMAKE_CURRENT_LIST_DIR}/${name}.c)
endforeach()
