tern_test(physics SOURCES main.c churn.c test_bodies.c test_errors.c test_formulas.c test_joints.c test_queries.c
    test_shapes.c test_state.c LABELS physics threads)
target_compile_definitions(test_physics PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TERN_SANITIZE MATCHES "thread")
    target_compile_definitions(test_physics PRIVATE ONLY_TESTS="*threads*")
endif()
