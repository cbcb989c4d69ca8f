foreach(name command custom gameflow import installs json5 known library parcel retail scripted source survey vdf words)
    target_sources(tern_tomb_game PRIVATE import/${name}.c)
endforeach()
target_link_libraries(tern_tomb_game PRIVATE PkgConfig::JANSSON)
