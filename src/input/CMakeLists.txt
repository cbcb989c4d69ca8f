tern_module(input PART sim SOURCES actions.c controls.c)
