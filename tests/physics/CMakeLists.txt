tern_test(physics SOURCES main.c churn.c test_formulas.c test_state.c LABELS threads)
