// With an argument it runs the arena in separate processes; see processes.c.
#include "rig.h"

int main(int argc, char **argv)
{
    if (argc > 1) {
        return run_process_tests(argc, argv);
    }
    return run_bot_tests() + run_timeline_tests() + run_wire_tests();
}
