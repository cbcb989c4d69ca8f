tern_module(audio PART client SOURCES feature.c)
