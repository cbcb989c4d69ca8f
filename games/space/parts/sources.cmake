target_sources(tern_space_game PRIVATE parts/catalogue.c parts/craft_file.c parts/design.c parts/gltf_parts.c
    parts/kinds.c parts/measure.c parts/shelf.c parts/stages.c)
file(GLOB space_stock CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}/stock ${CMAKE_CURRENT_LIST_DIR}/stock/*/*.yaml)
tern_embed(tern_space_game SYMBOL space_stock_files BASE parts/stock FILES ${space_stock})
