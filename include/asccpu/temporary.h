/* The temporary buffer of a high-level call: how a kernel gives one, and how large it must be.
 *
 * No call here writes to it. The checker holds it to the chip's size, and takes what the chip would
 * have overwritten for undefined. */
#ifndef ASCCPU_TEMPORARY_H
#define ASCCPU_TEMPORARY_H

#include <asccpu/library_calls.h>
#include <asccpu/memory.h>
#include <asccpu/platform.h>

/* Each call takes a pointer to one. NULL is the same as all zeros. */
typedef struct asc_temporary {
    asc_local tensor;       /* if zero, the UB that no buffer has taken */
    uint32_t reuses_source; /* 1 lets the call work in its source as well */
    uint32_t is_waived;     /* 1: no rule applies, for a kernel that is meant for no chip */
    uint64_t reserved[3];
} asc_temporary;

typedef enum asc_temporary_form {
    ASC_FORM_REUSES_SOURCE = 1 << 0, /* of Select: its mask */
    ASC_FORM_FIRST_AXIS = 1 << 1,    /* down the columns: RA, or a Broadcast of one row */
    ASC_FORM_SCALAR = 1 << 2,        /* Power's base or exponent, or a scale, is a scalar */
    ASC_FORM_UPDATE = 1 << 3,        /* of the flash softmaxes */
    ASC_FORM_BASIC_BLOCK = 1 << 4,   /* isBasicBlock */
    ASC_FORM_PACKED = 1 << 5,        /* packed statistics, or TopK's small mode */
    ASC_FORM_INDEXED = 1 << 6,       /* TopK is given indices */
    ASC_FORM_ASCENDING = 1 << 7,     /* of TopK */
    ASC_FORM_TRANSPOSED = 1 << 8,    /* of AscendAntiQuant; of Transpose, the last axis is cut */
    ASC_FORM_WIDER_MASK = 1 << 9     /* Select's mask has longer rows than its source */
} asc_temporary_form;

typedef struct asc_temporary_query {
    asc_library_call call;
    asc_dtype dtype;        /* of the source; for AscendAntiQuant, of dst */
    asc_dtype other;        /* of the statistics, gamma, the mask or Mean's sum; 0: as `dtype` */
    uint32_t form;          /* asc_temporary_form bits */
    uint64_t rows, columns; /* an element-wise call needs only their product */
    uint64_t reserved[4];
} asc_temporary_query;

/* In bytes. */
typedef struct asc_temporary_size {
    uint64_t least, most; /* the call fails with less, and has no use for more */
    /* For an element-wise call, `most` is `factor` times the source, plus `extra`. */
    uint32_t factor, extra;
    uint64_t reserved[4];
} asc_temporary_size;

/* Get*MaxMinTmpSize, for the host. The platform `host` asks for one repeat, whatever the call.
 * Fails with ASC_ERR_ARGUMENT for no call or no platform, and ASC_ERR_LIMIT past 2^40 elements. */
ASC_API asc_status asc_temporary_size_of(asc_platform platform, const asc_temporary_query *query,
                                         asc_temporary_size *size);

#endif
