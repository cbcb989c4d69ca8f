#ifdef __x86_64__
#define LANES 8
#else
#define LANES 4
#endif
#include "cull_kernel.h"

LANES_TARGET size_t tern_cull_by_8(const Culling *work)
{
    return cull_kernel(work);
}
