#include "rig.h"

#include "support/seeds.h"

// Steps as tests/fuzz/net_rig.h reads them: one sound message of each kind.
static void leave_seeds(void)
{
#define SEED(target, bytes) keep_seed_for((target), (bytes), sizeof(bytes) - 1)
    SEED("session", "\xf1\x19\3sixteen bytes...\1A\1B\0\1\0\0"
                    "\xf0\x0a\5\2\4\1\x7f\x7f\1A\1B");
    SEED("session", "\5\7\1\0\0\xff\xff\3!"
                    "\5\3\4\1B"
                    "\x0d\5\6\3\0\1C"
                    "\x0d\3\7\3\1"
                    "\x0d\3\4\1B");
    SEED("session", "\3\x14\2\0\0\0hi\0\0\0\0\x80\x3f\1\0\0\0\1\0\0\0"
                    "\x0b\x10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    SEED("session", "\1\x0d\0\0\0\0\0\0\x86\0\0\x09\0\1\0"
                    "\x31\6\4\0\1\0\0\0"
                    "\x21\4\1\2hi"
                    "\0\x16\1TERN\2sixteen bytes...");
    SEED("replication", "\x10\x13\x09\0\0\0\0\0\0\0\1\1\0\0\6\1\1\2\x81\2\0"
                        "\x11\x0b\1\1\0\0\6\1\1\2\x81\2\0"
                        "\2\2\0\1");
    SEED("replication", "\x13\x0e\x82\x80\4\0\5\x08\0\0\x80\x3f\0\0\0\0"
                        "\x15\x0dsomebyte\0\0\x80\x3f\0");
    SEED("replication", "\x14\x0d\0\0\0\0\0\7\0\0\0\0\0\1\0"
                        "\x1c\x0d\1\0\0\0\0\7\0\0\0\0\0\1\0"
                        "\x1e\x0d\1\x80\x80\4\0\3\6\0\5\1\0\1\0");
    SEED("replication", "\x17\x1e\0\0\0\1\xc1\1\x0a\1\2\3\0\0\0\1\1\1\1\3\x09\xc0\1\xc2\1\1\2\3\1\1\4\0"
                        "\x17\x12\1\0\1\x0a\1\2\3\0\0\0\1\1\1\1\5\2\1\xc0"
                        "\x17\x12\1\0\1\x0a\4\2\3\1\0\0\1\1\1\1\5\2\xfe\xc0");
#undef SEED
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "play") == 0) {
        return play(argc - 1, argv + 1);
    }
    if (argc > 1) {
        return test_processes(PROGRAM) != 0;
    }
    leave_seeds();
    return test_sessions() + test_guards() + test_replication() != 0;
}
