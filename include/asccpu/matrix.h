/* Inside a kernel, on a cube core: Mmad, and Fixpipe, which takes its result out of L0C.
 * matrix_copy.h has the layouts, and the rules that every matrix call follows. */
#ifndef ASCCPU_MATRIX_H
#define ASCCPU_MATRIX_H

#include <asccpu/matrix_copy.h>

#define ASC_MAX_MMAD_SIZE 4095

/* How float32 inputs are cut down to HF32. The platform `host` never cuts them. */
typedef enum asc_hf32 {
    ASC_HF32_OFF = 0,
    ASC_HF32_TIES_TO_EVEN = 1,
    ASC_HF32_TIES_AWAY = 2
} asc_hf32;

/* unitFlag: the hardware hands L0C from Mmad to Fixpipe and back, with no events. */
typedef enum asc_unit_flag {
    ASC_UNIT_FLAG_OFF = 0,
    ASC_UNIT_FLAG_KEEP = 2,
    ASC_UNIT_FLAG_LAST = 3
} asc_unit_flag;

typedef struct asc_mmad_params {
    int64_t m, n, k;
    bool accumulate;    /* add to what C holds */
    bool has_bias;      /* or start each row from `bias`, in the bias table */
    bool no_vector;     /* 950: with m = 1, A is still in fractals, not a plain vector */
    bool k_in_sixteens; /* float32: a row of A's fractals covers a multiple of 16 columns */
    bool scaled;        /* by what asc_load_scales brought */
    bool sparse;        /* B has half of k, spread by what asc_load_sparse brought */
    asc_unit_flag unit_flag;
    asc_hf32 hf32;
    asc_local bias;
    uint64_t reserved[2];
} asc_mmad_params;

/* C (+)= A x B. A is in L0A, its fractals row after row (on the 950, NZ). B is in L0B, as the NZ of
 * its transpose. C is in L0C, as NZ with strips of 16 columns, and is int32 for integers and else
 * float32. Whole fractals of C are written. Each sum runs along k in order, with one rounding a
 * step, so its bits are the same on every ISA. */
ASC_API void asc_mmad_at(asc_site site, asc_local c, asc_ref a, asc_ref b,
                         const asc_mmad_params *params);
#define asc_mmad(c, a, b, ...) asc_mmad_at(ASC_HERE, c, asc_ref_of(a), asc_ref_of(b), __VA_ARGS__)

typedef enum asc_layout {
    ASC_LAYOUT_ND = 0,
    ASC_LAYOUT_NZ = 1,
    ASC_LAYOUT_DN = 2 /* column-major: 950 only */
} asc_layout;

/* What happens to a result on its way out: ReLU, then scaling, then conversion to the destination's
 * type. A scale is a word of 64 bits: 31..13 are the upper bits of a float32 factor; for 8-bit
 * integers, 45..37 are a signed offset that is added after rounding, and 46 makes them signed. */
typedef struct asc_finish {
    bool relu;
    bool scaled;
    uint64_t scale;
    asc_ref scales; /* if given, a word for each column, in place of `scale` */
} asc_finish;

/* Which of a group's vector cores get a result that goes to UB. */
typedef enum asc_delivery {
    ASC_TO_FIRST = 0,
    ASC_TO_SECOND = 1,
    ASC_HALF_OF_ROWS_EACH = 2,
    ASC_HALF_OF_COLUMNS_EACH = 3
} asc_delivery;

typedef struct asc_fixpipe_params {
    int64_t rows, columns;
    int64_t matrices;                            /* 0 is none */
    int64_t src_strip_stride, src_matrix_stride; /* in rows of 16 elements */
    int64_t dst_stride, dst_matrix_stride;       /* in elements: of rows, strips or columns */
    asc_layout layout;
    bool keeps_type;     /* NoQuant: a destination of another type is a fault */
    bool split_channels; /* float32 NZ in strips of 8 columns, not 16 */
    asc_unit_flag unit_flag;
    asc_delivery delivery;
    asc_finish finish;
    int64_t src_row_stride; /* DN only: in rows of 16 elements; 0 stands for 1 */
    uint64_t reserved[1];
} asc_fixpipe_params;

/* From L0C to GM or L1, or on the 950 to UB. It obeys asc_set_atomic. */
ASC_API void asc_fixpipe_at(asc_site site, asc_ref dst, asc_local src,
                            const asc_fixpipe_params *params);
#define asc_fixpipe(dst, ...) asc_fixpipe_at(ASC_HERE, asc_ref_of(dst), __VA_ARGS__)

/* The settings that Ascend C keeps in the core between calls, for those who build parameters from
 * them. The calls above read none of them. A block starts with zeros. */
typedef struct asc_cube_registers {
    asc_image_axis height[2], width[2]; /* SetFmatrix: sizes and pads, left and right */
    uint64_t pad_value;
    int64_t boundary, image_dst_stride, image_repeats;
    int64_t matrices, src_matrix_stride, dst_matrix_stride; /* SetFixpipeNz2ndFlag */
    asc_nz_params nz;         /* 950: the count of matrices and the NZ strides of a raw copy */
    asc_padded_params padded; /* 950: the value and the loops of a raw padded copy */
    uint64_t scale;
    asc_local scales;
    bool hf32, hf32_ties_away;
    uint64_t image_repeat_stride, image_repeats_across;
    int64_t src_row_stride; /* of a raw column-major Fixpipe */
    uint64_t reserved[1];
} asc_cube_registers;

/* The block's own, which last until it ends. NULL outside a kernel. */
ASC_API asc_cube_registers *asc_cube_registers_at(asc_site site);

#endif
