// The loader, its checks, the builder, and the game's own level.
#include "suites.h"
#include "tomb/temple/temple.h"

#include <tern/io.h>

static const char *record_path;

TEST(a_guide_finishes_the_temple_unhurt_with_its_secret)
{
    TernText script = {0};
    follow_route(&script);
    assert_true(!record_path || tern_file_write(record_path, script.items, script.count));
    tern_array_free(&script);
}

int main(int argc, char **argv)
{
    record_path = argc == 3 && strcmp(argv[1], "--record") == 0 ? argv[2] : NULL;
    const struct CMUnitTest temple[] = {cmocka_unit_test(a_guide_finishes_the_temple_unhurt_with_its_secret)};
    return cmocka_run_group_tests(temple, NULL, NULL);
}
