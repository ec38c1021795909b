/* Inside a kernel: moving matrices into the cube's memories, and between the ND and NZ layouts.
 *
 * ND is row-major. NZ cuts a matrix into strips of C0 columns, where C0 elements fill a data block,
 * and stores each strip row by row. A fractal is 16 rows of a strip, 512 bytes.
 *
 * A call faults if an operand is misaligned, in the wrong memory or leaves it, or if a parameter is
 * out of the device's range. A count of zero moves nothing. A call that belongs to the other kind
 * of core does nothing, as on the device. */
#ifndef ASCCPU_MATRIX_COPY_H
#define ASCCPU_MATRIX_COPY_H

#include <asccpu/copy.h>
#include <asccpu/ref.h>

#define ASC_MATRIX_MOVE(call, dst, src, ...)                                                       \
    call(ASC_HERE, asc_ref_of(dst), asc_ref_of(src), __VA_ARGS__)

/* The tensor that a raw address names in one of the block's memories. On the device such addresses
 * are offsets, and kernels compute with them as that. So this takes a real pointer, its lower 32
 * bits, an offset, or an offset that was added to the start of UB. */
ASC_API asc_local asc_local_of_address(asc_memory memory, uint64_t address, asc_dtype dtype);

/* Nd2NzParams, Dn2NzParams and Nz2NdParamsFull. */
typedef struct asc_nz_params {
    int64_t matrices, rows, columns;
    int64_t nd_pitch, nd_matrix_stride;     /* in elements */
    int64_t nz_strip_stride, nz_row_stride; /* in a strip's rows */
    int64_t nz_matrix_stride;               /* in elements */
    bool column_major;                      /* the ND side is DN: 950 only */
    uint64_t reserved[2];
} asc_nz_params;

/* From GM or UB to L1, or from GM to UB. A short last strip is filled up with zeros. */
ASC_API void asc_copy_nd_to_nz_at(asc_site site, asc_ref dst, asc_ref src,
                                  const asc_nz_params *params);
#define asc_copy_nd_to_nz(...) ASC_MATRIX_MOVE(asc_copy_nd_to_nz_at, __VA_ARGS__)

/* From UB to GM. Here a strip is 16 columns whatever the dtype, as in a result of Mmad. */
ASC_API void asc_copy_nz_to_nd_at(asc_site site, asc_ref dst, asc_ref src,
                                  const asc_nz_params *params);
#define asc_copy_nz_to_nd(...) ASC_MATRIX_MOVE(asc_copy_nz_to_nd_at, __VA_ARGS__)

/* DataCopy that keeps the layout: GM or UB to L1, and L1 to GM, UB, the bias table or the fixpipe
 * buffer. The length and the destination's gap count 64 bytes for the bias table and 128 for the
 * fixpipe buffer, or half as many on the 950; all else counts 32. 16-bit floats are widened on
 * their way to the bias table. */
ASC_API void asc_copy_cube_at(asc_site site, asc_ref dst, asc_ref src,
                              const asc_copy_params *params);
#define asc_copy_cube(...) ASC_MATRIX_MOVE(asc_copy_cube_at, __VA_ARGS__)

/* The same by a count of elements, which is rounded down to data blocks, or for the two small
 * buffers up to their units. */
ASC_API void asc_copy_cube_count_at(asc_site site, asc_ref dst, asc_ref src, uint64_t count);
#define asc_copy_cube_count(...) ASC_MATRIX_MOVE(asc_copy_cube_count_at, __VA_ARGS__)

/* From L1 to the UB of the group's vector core number `sub`, on the 950. */
ASC_API void asc_copy_to_vector_core_at(asc_site site, uint32_t sub, asc_local dst, asc_local src,
                                        const asc_copy_params *params);
#define asc_copy_to_vector_core(...) asc_copy_to_vector_core_at(ASC_HERE, __VA_ARGS__)

typedef struct asc_strided_loop {
    int64_t count, src_stride, dst_stride; /* in bytes, from start to start */
} asc_strided_loop;

/* Rows of any length, filled up to data blocks with `value`. If the rows' stride in L1 is their
 * length, they are packed, and only the last is filled up. */
typedef struct asc_padded_params {
    int64_t bytes;
    int64_t left, right; /* elements */
    uint64_t value;      /* an element's bits */
    asc_strided_loop rows;
    asc_strided_loop loops[2]; /* around the rows, the inner first; a count of 0 is 1 */
    uint64_t reserved[2];
} asc_padded_params;

/* DataCopyPad from GM to L1, on the 950. */
ASC_API void asc_copy_cube_padded_at(asc_site site, asc_ref dst, asc_ref src,
                                     const asc_padded_params *params);
#define asc_copy_cube_padded(...) ASC_MATRIX_MOVE(asc_copy_cube_padded_at, __VA_ARGS__)

/* InitConstValueParams. Lengths and gaps count data blocks in L1, and fractals in L0A and L0B. */
typedef struct asc_fill_params {
    int64_t rows, length, gap;
    uint64_t value; /* an element's bits */
    uint64_t reserved[2];
} asc_fill_params;

ASC_API void asc_fill_cube_at(asc_site site, asc_local dst, const asc_fill_params *params);
#define asc_fill_cube(...) asc_fill_cube_at(ASC_HERE, __VA_ARGS__)

/* LoadData2DParams and LoadData2dTransposeParams, all in fractals. Repeat i reads from
 * first + i * src_stride and writes at i * (1 + dst_gap).
 *
 * Transposing, each repeat flips a square: one fractal of 16-bit elements, two of 8 or 32 bits, or
 * four of 4 bits. The last two fields are the gaps between a square's fractals. */
typedef struct asc_load_params {
    int64_t first, repeats;
    int64_t src_stride; /* may be negative */
    int64_t dst_gap;
    bool transpose;
    int64_t src_square_gap, dst_square_gap;
    uint64_t reserved[2];
} asc_load_params;

/* LoadData and LoadDataWithTranspose: from L1 to L0A or L0B, or without transposing from GM to
 * those or to L1. */
ASC_API void asc_load_fractals_at(asc_site site, asc_ref dst, asc_ref src,
                                  const asc_load_params *params);
#define asc_load_fractals(...) ASC_MATRIX_MOVE(asc_load_fractals_at, __VA_ARGS__)

/* LoadDataWithSparse: also loads `indices`, two bits for each element, beside L0B. */
ASC_API void asc_load_sparse_at(asc_site site, asc_local dst, asc_local src, asc_local indices,
                                const asc_load_params *params);
#define asc_load_sparse(...) asc_load_sparse_at(ASC_HERE, __VA_ARGS__)

/* LoadData2DParamsV2: a window of an NZ matrix, in fractals. Strides run from strip to strip. */
typedef struct asc_window_params {
    int64_t first_row, first_strip;
    int64_t rows, strips;
    int64_t src_stride, dst_stride;
    bool transpose;
    uint64_t reserved[2];
} asc_window_params;

ASC_API void asc_load_window_at(asc_site site, asc_ref dst, asc_ref src,
                                const asc_window_params *params);
#define asc_load_window(...) ASC_MATRIX_MOVE(asc_load_window_at, __VA_ARGS__)

/* LoadData2DMxParams, on the 950: the E8M0 scales of the operand at `dst`, in L0A or L0B. Here a
 * fractal is 16 rows of two scales, 32 bytes, and strides run from row to row of fractals. */
ASC_API void asc_load_scales_at(asc_site site, asc_local dst, asc_local src,
                                const asc_window_params *params);
#define asc_load_scales(...) asc_load_scales_at(ASC_HERE, __VA_ARGS__)

/* One axis of a convolution. */
typedef struct asc_image_axis {
    int64_t size, pad_before, pad_after;
    int64_t filter, stride, dilation;
} asc_image_axis;

/* LoadData3DParamsV2. An image in C1HWC0 unfolds to a matrix with a row for each position of the
 * filter and C1 x filter height x filter width x C0 columns, of which a window is loaded. A load
 * to L0B always transposes. */
typedef struct asc_image_params {
    asc_image_axis height, width;
    int64_t channels;
    int64_t first_row, rows, first_column, columns;
    int64_t dst_stride; /* 950: fractals from strip to strip; 0 packs them */
    int64_t boundary;   /* if not 0, addresses in L1 wrap around at this many bytes */
    uint64_t pad_value; /* an element's bits */
    bool transpose;
    /* SetLoadDataRepeat: so many windows, side by side or one below the other. */
    int64_t repeats;
    uint32_t repeat_stride; /* in fractals of the unfolded matrix */
    uint32_t repeats_across;
    uint64_t reserved[1];
} asc_image_params;

ASC_API void asc_load_image_at(asc_site site, asc_ref dst, asc_ref src,
                               const asc_image_params *params);
#define asc_load_image(...) ASC_MATRIX_MOVE(asc_load_image_at, __VA_ARGS__)

#endif
