#include <math.h>
#include <tern/core.h>

float tern_wrap(float x, float low, float high)
{
    TERN_ASSERT(low < high, "cannot wrap into %g..%g: low must be below high", (double)low, (double)high);
    if (x >= low && x < high) {
        return x;
    }
    if (!isfinite(x)) {
        return NAN;
    }
    // fmod is exact, so it is the same in every C library. Reducing x first keeps a huge one from swallowing `low`.
    const double span = (double)high - low;
    const double near = fabsf(x) < 4 * span ? x : fmod(x, span);
    const float wrapped = (float)(near - span * floor((near - low) / span));
    return wrapped >= low && wrapped < high ? wrapped : low;
}

int32_t tern_wrap_int(int32_t x, int32_t low, int32_t high)
{
    TERN_ASSERT(low < high, "cannot wrap into %d..%d: low must be below high", low, high);
    const int64_t span = (int64_t)high - low;
    const int64_t rest = ((int64_t)x - low) % span;
    return (int32_t)(rest + (rest < 0 ? high : low));
}
