#include "mounts.h"

int main(void)
{
    // libarchive calls mktime. Without TZ, that renews a string each time, under a lock that ThreadSanitizer cannot
    // see. A zone other than UTC also shows that written zips do not depend on it.
    setenv("TZ", "XST8", 1);
    return run_archive_tests() + run_disc_tests() + run_import_tests() != 0;
}
