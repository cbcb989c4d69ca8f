#ifdef __x86_64__
#define LANES 8
#else
#define LANES 4
#endif
#include "compose_kernel.h"

LANES_TARGET size_t tern_compose_by_8(const Composition *work)
{
    return compose_kernel(work);
}
