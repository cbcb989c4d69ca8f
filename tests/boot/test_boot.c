// tern_app_create gives the default features of the library that the program links.
#include "support/test.h"

#include <tern/app.h>

static void check_features(bool simulation_only)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true, .simulation_only = simulation_only});
    assert_true(tern_app_frame(app, 0.1));
    assert_true(tern_app_provider(app, "input") && tern_app_provider(app, "scene"));
    assert_int_equal(tern_app_provider(app, "controls") != NULL, !simulation_only);
    const char *const client_features[] = {"interpolation", "audio", "platform", "render"};
    for (size_t i = 0; i < TERN_COUNT(client_features); i++) {
        assert_int_equal(tern_app_provider(app, client_features[i]) != NULL, CLIENT && !simulation_only);
    }
    tern_app_destroy(app);
}

TEST(an_app_has_its_librarys_features)
{
    check_features(false);
}

TEST(simulation_only_leaves_presentation_out)
{
    check_features(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_app_has_its_librarys_features),
        cmocka_unit_test(simulation_only_leaves_presentation_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
