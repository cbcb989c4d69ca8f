// Every suite that draws. An argument such as '*sprite*' chooses tests by name.
#include "rig.h"

int main(int argc, char **argv)
{
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return run_oracles() + run_textures() + run_targets() + run_states() + run_draws() + run_stock() + run_effects() +
               run_sprites() + run_refusals() + run_device() + run_sharing() + run_drivers() !=
           0;
}
