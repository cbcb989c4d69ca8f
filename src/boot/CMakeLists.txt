# Each library has its own tern_app_create. A program that links tern::tern gets that library's, because the loader
# looks there first, and because in a static link tern::sim's is weak.
tern_module(boot_sim PART sim SOURCES sim.c)
tern_module(boot_client PART client SOURCES client.c)
