/* `asccpu c++` finds this before the system's, which would replace the assert of kernels. */
#include_next <assert.h>

#if defined(ascendc_assert) && !defined(NDEBUG)
#undef assert
#define assert ascendc_assert
#elif defined(ascendc_assert)
#undef assert
#define assert(...) void()
#endif
