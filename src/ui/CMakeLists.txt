pkg_check_modules(FREETYPE REQUIRED IMPORTED_TARGET GLOBAL freetype2)
pkg_check_modules(HARFBUZZ REQUIRED IMPORTED_TARGET GLOBAL harfbuzz)
pkg_check_modules(FRIBIDI REQUIRED IMPORTED_TARGET GLOBAL fribidi)
find_library(TERN_UNISTRING_LIBRARY unistring REQUIRED)
find_path(TERN_FONT_FOLDER DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF truetype
    DOC "The folder with DejaVuSans.ttf and DejaVuSans-Bold.ttf, which are built in" REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
tern_module(ui PART client SOURCES ${sources}
    LINKS PkgConfig::FREETYPE PkgConfig::HARFBUZZ PkgConfig::FRIBIDI ${TERN_UNISTRING_LIBRARY})
set_source_files_properties(text/built_in.c PROPERTIES
    COMPILE_DEFINITIONS "FONT_FOLDER=\"${TERN_FONT_FOLDER}\""
    OBJECT_DEPENDS "${TERN_FONT_FOLDER}/DejaVuSans.ttf;${TERN_FONT_FOLDER}/DejaVuSans-Bold.ttf")
tern_embed(tern_ui SYMBOL tern_hud_shaders BASE paint/shaders FILES hud_vertex.glsl hud_fragment.glsl)
tern_embed(tern_ui SYMBOL tern_ui_catalogues BASE settings/po FILES ar.po de.po es.po fr.po)
