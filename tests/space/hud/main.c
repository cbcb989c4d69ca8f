#include "rig.h"

int main(void)
{
    return run_figure_tests() + run_map_tests() + run_menu_tests() != 0;
}
