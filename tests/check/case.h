/* A faulty kernel and its correct twin, in one body that looks at `s->faulty`.
 *
 * The twin must be clean. The faulty one must give findings of one kind alone, at exactly the lines
 * marked BLAME, and the same report on one thread as on several. */
#ifndef TESTS_CHECK_CASE_H
#define TESTS_CHECK_CASE_H

#include "tests/support/test.h"

#include <stdatomic.h>

/* Elements of x and y. The last data block of each has 3, and then padding. */
enum { SCENE_LENGTH = 4099, MOST_BLAMED = 4 };

typedef struct {
    bool faulty;
    int64_t block;
    asc_global x, y, workspace; /* float32; x and y hold ones */
    asc_local a, b, c;          /* scratch buffers of 256 float32, never written */
    _Atomic(uint32_t) *blamed;
} scene;

typedef struct {
    asc_finding_kind kind;
    const char *words; /* in the report */
    uint32_t blocks;   /* 0 for 3 */
    bool is_warning;
    asc_launch_options options;
    uint32_t output_length; /* so many elements of y must be written */
} expectation;

void blame_line(const scene *s, uint32_t line);
#define BLAME(...) (blame_line(s, __LINE__), __VA_ARGS__)

void run_case(void (*body)(const scene *), const expectation *expected);

#define CASE(name, ...)                                                                            \
    static void name##_body(const scene *s);                                                       \
    TEST(name)                                                                                     \
    {                                                                                              \
        run_case(name##_body, &(expectation){__VA_ARGS__});                                        \
    }                                                                                              \
    static void name##_body(__attribute__((unused)) const scene *s)

/* A kernel that is sound, however odd. */
#define CLEAN_CASE(name, ...) CASE(name, ASC_FINDING_NONE, __VA_ARGS__)

static inline void order(asc_event event)
{
    asc_set_flag(event, 0);
    asc_wait_flag(event, 0);
}

/* This block's own 256 elements. */
static inline asc_global own(const scene *s, asc_global tensor)
{
    return asc_global_slice(tensor, s->block * 256);
}

#define IN_ASCEND_C .options.language = ASC_LANGUAGE_ASCEND_C
#define ON(chip) .options.platform = ASC_PLATFORM_##chip

#define ROW(elements) (&(asc_copy_params){1, (elements) * (int64_t)sizeof(float)})

#endif
