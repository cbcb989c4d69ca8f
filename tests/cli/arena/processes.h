#ifndef TESTS_CLI_ARENA_PROCESSES_H
#define TESTS_CLI_ARENA_PROCESSES_H

// The first argument is "short", "match" or "faults".
int run_process_tests(int argc, char **argv);

#endif
