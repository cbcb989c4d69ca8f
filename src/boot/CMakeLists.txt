# Each library has its own tern_app_create. A program that links tern::tern gets that library's, because the linker and
# the loader both look there before they look in tern::sim.
tern_module(boot_sim PART sim SOURCES sim.c)
tern_module(boot_client PART client SOURCES client.c)
