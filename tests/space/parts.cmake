tern_test(space_parts SOURCES parts/main.c parts/test_stock.c LINKS tern_space_game)
