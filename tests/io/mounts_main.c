#include "mounts.h"

int main(void)
{
    return run_archive_tests() + run_disc_tests() + run_import_tests() != 0;
}
