/* What the kernels in docs/checker.md take as given. */
#ifndef TESTS_DOCS_SCENE_H
#define TESTS_DOCS_SCENE_H

#include <asccpu/asccpu.h>

enum { SHARE = 64, BLOCKS = 2 };

typedef struct {
    _Alignas(64) float x[BLOCKS * SHARE], y[BLOCKS * SHARE];
} scene;

#define SCRATCH(line)                                                                              \
    asc_scratch_init_at((asc_site){"set-up.c", line}, ASC_FLOAT32, SHARE * sizeof(float))
#define SCENE(args)                                                                                \
    __attribute__((unused)) const asc_local a = SCRATCH(1), b = SCRATCH(2);                        \
    __attribute__((unused))                                                                        \
    const asc_global x = asc_global_make(((scene *)(args))->x, ASC_FLOAT32),                       \
                     y = asc_global_make(((scene *)(args))->y, ASC_FLOAT32),                       \
                     mine = asc_global_slice(y, (int64_t)asc_block_idx() * SHARE)

typedef struct {
    const char *finding;
    asc_kernel_fn kernel;
} example;

/* Each faulty one and then its fix, up to NULLs. */
extern const example examples[];

#endif
