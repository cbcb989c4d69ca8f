tern_test(tomb_arms SOURCES arms/main.c LINKS tern_tomb_support)
