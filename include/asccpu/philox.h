/* Inside a kernel: PhiloxRandom, the generator Philox 4x32 of Salmon and others (SC 2011). */
#ifndef ASCCPU_PHILOX_H
#define ASCCPU_PHILOX_H

#include <asccpu/memory.h>

/* Each value of the counter gives four numbers. A row takes the first `columns` of `stride`. */
typedef struct asc_philox_params {
    uint32_t key[2], counter[4]; /* the low word first */
    uint32_t rounds;             /* 7 or 10 */
    uint32_t rows, columns, stride;
    uint64_t reserved[4];
} asc_philox_params;

/* dst is packed. It gets the bits as int32 or uint32, or their low 23 as a float32 in [0, 1). */
ASC_API void asc_philox_at(asc_site site, asc_local dst, const asc_philox_params *params);
#define asc_philox(...) asc_philox_at(ASC_HERE, __VA_ARGS__)

#endif
