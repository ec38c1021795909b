/* Element types. */
#ifndef ASCCPU_DTYPE_H
#define ASCCPU_DTYPE_H

#include <asccpu/base.h>

/* X(constant, value, NumPy's name, bytes, kind) */
#define ASC_DTYPE_TABLE(X)                                                                         \
    X(ASC_BOOL, 1, "bool", 1, ASC_KIND_BOOL)                                                       \
    X(ASC_INT8, 2, "int8", 1, ASC_KIND_SIGNED)                                                     \
    X(ASC_UINT8, 3, "uint8", 1, ASC_KIND_UNSIGNED)                                                 \
    X(ASC_INT16, 4, "int16", 2, ASC_KIND_SIGNED)                                                   \
    X(ASC_UINT16, 5, "uint16", 2, ASC_KIND_UNSIGNED)                                               \
    X(ASC_INT32, 6, "int32", 4, ASC_KIND_SIGNED)                                                   \
    X(ASC_UINT32, 7, "uint32", 4, ASC_KIND_UNSIGNED)                                               \
    X(ASC_INT64, 8, "int64", 8, ASC_KIND_SIGNED)                                                   \
    X(ASC_UINT64, 9, "uint64", 8, ASC_KIND_UNSIGNED)                                               \
    X(ASC_FLOAT16, 10, "float16", 2, ASC_KIND_FLOAT)                                               \
    X(ASC_BFLOAT16, 11, "bfloat16", 2, ASC_KIND_FLOAT)                                             \
    X(ASC_FLOAT32, 12, "float32", 4, ASC_KIND_FLOAT)                                               \
    X(ASC_FLOAT64, 13, "float64", 8, ASC_KIND_FLOAT)                                               \
    X(ASC_COMPLEX64, 14, "complex64", 8, ASC_KIND_COMPLEX)                                         \
    X(ASC_COMPLEX128, 15, "complex128", 16, ASC_KIND_COMPLEX)

/* Those of storage.h. X(constant, value, name, bits on the device, the dtype that holds it) */
#define ASC_STORAGE_DTYPE_TABLE(X)                                                                 \
    X(ASC_DTYPE_E4M3, 64, "float8_e4m3fn", 8, ASC_FLOAT32)                                         \
    X(ASC_DTYPE_E5M2, 65, "float8_e5m2", 8, ASC_FLOAT32)                                           \
    X(ASC_DTYPE_HIFLOAT8, 66, "hifloat8", 8, ASC_FLOAT32)                                          \
    X(ASC_DTYPE_E8M0, 67, "float8_e8m0", 8, ASC_FLOAT32)                                           \
    X(ASC_DTYPE_E2M1, 68, "float4_e2m1", 4, ASC_FLOAT32)                                           \
    X(ASC_DTYPE_E1M2, 69, "float4_e1m2", 4, ASC_FLOAT32)                                           \
    X(ASC_DTYPE_INT4, 96, "int4", 4, ASC_INT8)                                                     \
    X(ASC_DTYPE_COMPLEX32, 97, "complex32", 32, ASC_COMPLEX64)                                     \
    X(ASC_DTYPE_UINT1, 98, "uint1", 1, ASC_BOOL)

typedef enum asc_dtype_kind {
    ASC_KIND_NONE = 0,
    ASC_KIND_BOOL = 1,
    ASC_KIND_SIGNED = 2,
    ASC_KIND_UNSIGNED = 3,
    ASC_KIND_FLOAT = 4,
    ASC_KIND_COMPLEX = 5,
    ASC_KIND_STORAGE = 6
} asc_dtype_kind;

#define ASC_DTYPE_CONSTANT(constant, value, name, bytes, kind) constant = (value),
typedef enum asc_dtype {
    ASC_DTYPE_NONE = 0,
    ASC_DTYPE_TABLE(ASC_DTYPE_CONSTANT) ASC_STORAGE_DTYPE_TABLE(ASC_DTYPE_CONSTANT)
} asc_dtype;
#undef ASC_DTYPE_CONSTANT

typedef enum asc_precision { ASC_PRECISION_DEFAULT = 0, ASC_PRECISION_HIGH = 1 } asc_precision;

/* For a value that is no dtype, these give 0, "unknown" and ASC_KIND_NONE. */
ASC_API size_t asc_dtype_size(asc_dtype dtype);
ASC_API const char *asc_dtype_name(asc_dtype dtype);
ASC_API asc_dtype_kind asc_dtype_kind_of(asc_dtype dtype);

/* Fails with ASC_ERR_DTYPE, listing the names, if `name` is none of them. */
ASC_API asc_status asc_dtype_from_name(const char *name, asc_dtype *dtype);

/* The 16-bit floats travel as their bits. Narrowing rounds once, to nearest with ties to even. */
ASC_API float asc_float16_to_float(uint16_t bits);
ASC_API float asc_bfloat16_to_float(uint16_t bits);
ASC_API uint16_t asc_float16_from_double(double value);
ASC_API uint16_t asc_bfloat16_from_double(double value);

#endif
