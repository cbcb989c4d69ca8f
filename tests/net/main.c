#include "rig.h"

int main(void)
{
    return test_sessions() != 0;
}
