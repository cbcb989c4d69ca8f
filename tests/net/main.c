#include "rig.h"

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "play") == 0) {
        return play(argc - 1, argv + 1);
    }
    if (argc > 1) {
        return test_processes(PROGRAM) != 0;
    }
    return test_sessions() + test_guards() + test_replication() != 0;
}
