/* Ascend's element types and their codes, for C and C++. */
#ifndef ASCCPU_COMPAT_COMMON_DTYPES_H
#define ASCCPU_COMPAT_COMMON_DTYPES_H

#include <asccpu/dtype.h>

/* X(what follows DT_, code, bits, our dtype, a kernel's type). stage.sh reads these rows too. */
#define ASC_COMPAT_DTYPE_TABLE(X)                                                                  \
    X(FLOAT, 0, 32, ASC_FLOAT32, "float")                                                          \
    X(FLOAT16, 1, 16, ASC_FLOAT16, "half")                                                         \
    X(INT8, 2, 8, ASC_INT8, "int8_t")                                                              \
    X(INT32, 3, 32, ASC_INT32, "int32_t")                                                          \
    X(UINT8, 4, 8, ASC_UINT8, "uint8_t")                                                           \
    X(INT16, 6, 16, ASC_INT16, "int16_t")                                                          \
    X(UINT16, 7, 16, ASC_UINT16, "uint16_t")                                                       \
    X(UINT32, 8, 32, ASC_UINT32, "uint32_t")                                                       \
    X(INT64, 9, 64, ASC_INT64, "int64_t")                                                          \
    X(UINT64, 10, 64, ASC_UINT64, "uint64_t")                                                      \
    X(DOUBLE, 11, 64, ASC_FLOAT64, "double")                                                       \
    X(BOOL, 12, 8, ASC_BOOL, "bool")                                                               \
    X(STRING, 13, 0, ASC_DTYPE_NONE, NULL)                                                         \
    X(DUAL_SUB_INT8, 14, 0, ASC_DTYPE_NONE, NULL)                                                  \
    X(DUAL_SUB_UINT8, 15, 0, ASC_DTYPE_NONE, NULL)                                                 \
    X(COMPLEX64, 16, 64, ASC_COMPLEX64, "asc_compat::Complex<float>")                              \
    X(COMPLEX128, 17, 128, ASC_COMPLEX128, "asc_compat::Complex<double>")                          \
    X(QINT8, 18, 8, ASC_DTYPE_NONE, NULL)                                                          \
    X(QINT16, 19, 16, ASC_DTYPE_NONE, NULL)                                                        \
    X(QINT32, 20, 32, ASC_DTYPE_NONE, NULL)                                                        \
    X(QUINT8, 21, 8, ASC_DTYPE_NONE, NULL)                                                         \
    X(QUINT16, 22, 16, ASC_DTYPE_NONE, NULL)                                                       \
    X(RESOURCE, 23, 0, ASC_DTYPE_NONE, NULL)                                                       \
    X(STRING_REF, 24, 0, ASC_DTYPE_NONE, NULL)                                                     \
    X(DUAL, 25, 0, ASC_DTYPE_NONE, NULL)                                                           \
    X(VARIANT, 26, 0, ASC_DTYPE_NONE, NULL)                                                        \
    X(BF16, 27, 16, ASC_BFLOAT16, "bfloat16_t")                                                    \
    X(UNDEFINED, 28, 0, ASC_DTYPE_NONE, NULL)                                                      \
    X(INT4, 29, 4, ASC_DTYPE_INT4, "int4b_t")                                                      \
    X(UINT1, 30, 1, ASC_DTYPE_UINT1, "AscendC::uint1b_t")                                          \
    X(INT2, 31, 2, ASC_DTYPE_NONE, NULL)                                                           \
    X(UINT2, 32, 2, ASC_DTYPE_NONE, NULL)                                                          \
    X(COMPLEX32, 33, 32, ASC_DTYPE_COMPLEX32, "asc_compat::Complex<half>")                         \
    X(HIFLOAT8, 34, 8, ASC_DTYPE_HIFLOAT8, "hifloat8_t")                                           \
    X(FLOAT8_E5M2, 35, 8, ASC_DTYPE_E5M2, "fp8_e5m2_t")                                            \
    X(FLOAT8_E4M3FN, 36, 8, ASC_DTYPE_E4M3, "fp8_e4m3fn_t")                                        \
    X(FLOAT8_E8M0, 37, 8, ASC_DTYPE_E8M0, "fp8_e8m0_t")                                            \
    X(FLOAT4_E2M1, 40, 4, ASC_DTYPE_E2M1, "fp4x2_e2m1_t")                                          \
    X(FLOAT4_E1M2, 41, 4, ASC_DTYPE_E1M2, "fp4x2_e1m2_t")

/* X(what follows FORMAT_, code) */
#define ASC_COMPAT_FORMAT_TABLE(X)                                                                 \
    X(NCHW, 0)                                                                                     \
    X(NHWC, 1)                                                                                     \
    X(ND, 2)                                                                                       \
    X(NC1HWC0, 3)                                                                                  \
    X(FRACTAL_Z, 4)                                                                                \
    X(NC1C0HWPAD, 5)                                                                               \
    X(NHWC1C0, 6)                                                                                  \
    X(FSR_NCHW, 7)                                                                                 \
    X(FRACTAL_DECONV, 8)                                                                           \
    X(C1HWNC0, 9)                                                                                  \
    X(FRACTAL_DECONV_TRANSPOSE, 10)                                                                \
    X(FRACTAL_DECONV_SP_STRIDE_TRANS, 11)                                                          \
    X(NC1HWC0_C04, 12)                                                                             \
    X(FRACTAL_Z_C04, 13)                                                                           \
    X(CHWN, 14)                                                                                    \
    X(FRACTAL_DECONV_SP_STRIDE8_TRANS, 15)                                                         \
    X(HWCN, 16)                                                                                    \
    X(NC1KHKWHWC0, 17)                                                                             \
    X(BN_WEIGHT, 18)                                                                               \
    X(FILTER_HWCK, 19)                                                                             \
    X(HASHTABLE_LOOKUP_LOOKUPS, 20)                                                                \
    X(HASHTABLE_LOOKUP_KEYS, 21)                                                                   \
    X(HASHTABLE_LOOKUP_VALUE, 22)                                                                  \
    X(HASHTABLE_LOOKUP_OUTPUT, 23)                                                                 \
    X(HASHTABLE_LOOKUP_HITS, 24)                                                                   \
    X(C1HWNCoC0, 25)                                                                               \
    X(MD, 26)                                                                                      \
    X(NDHWC, 27)                                                                                   \
    X(FRACTAL_ZZ, 28)                                                                              \
    X(FRACTAL_NZ, 29)                                                                              \
    X(NCDHW, 30)                                                                                   \
    X(DHWCN, 31)                                                                                   \
    X(NDC1HWC0, 32)                                                                                \
    X(FRACTAL_Z_3D, 33)                                                                            \
    X(CN, 34)                                                                                      \
    X(NC, 35)                                                                                      \
    X(DHWNC, 36)                                                                                   \
    X(FRACTAL_Z_3D_TRANSPOSE, 37)                                                                  \
    X(FRACTAL_ZN_LSTM, 38)                                                                         \
    X(FRACTAL_Z_G, 39)                                                                             \
    X(RESERVED, 40)                                                                                \
    X(ALL, 41)                                                                                     \
    X(NULL, 42)                                                                                    \
    X(ND_RNN_BIAS, 43)                                                                             \
    X(FRACTAL_ZN_RNN, 44)                                                                          \
    X(NYUV, 45)                                                                                    \
    X(NYUV_A, 46)                                                                                  \
    X(NCL, 47)                                                                                     \
    X(FRACTAL_Z_WINO, 48)                                                                          \
    X(C1HWC0, 49)                                                                                  \
    X(FRACTAL_NZ_C0_16, 50)                                                                        \
    X(FRACTAL_NZ_C0_32, 51)                                                                        \
    X(FRACTAL_NZ_C0_2, 52)                                                                         \
    X(FRACTAL_NZ_C0_4, 53)                                                                         \
    X(FRACTAL_NZ_C0_8, 54)

#define ASC_COMPAT_C_DT(name, code, bits, dtype, type) C_DT_##name = (code),
#define ASC_COMPAT_C_FORMAT(name, code) C_FORMAT_##name = (code),
enum { ASC_COMPAT_DTYPE_TABLE(ASC_COMPAT_C_DT) };
enum { ASC_COMPAT_FORMAT_TABLE(ASC_COMPAT_C_FORMAT) };

typedef struct {
    const char *name;
    int32_t code;
    uint32_t bits;
    asc_dtype dtype;
    const char *kernel_type;
} asc_compat_dtype;

#define ASC_COMPAT_DTYPE_ROW(name, code, bits, dtype, type) {"DT_" #name, code, bits, dtype, type},

/* The row of DT_UNDEFINED stands for any code that is not in the table. */
static inline asc_compat_dtype asc_compat_dtype_of(int64_t code)
{
    static const asc_compat_dtype rows[] = {ASC_COMPAT_DTYPE_TABLE(ASC_COMPAT_DTYPE_ROW)};
    size_t found = 0;
    while (rows[found].code != C_DT_UNDEFINED)
        found++;
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++)
        found = rows[row].code == code ? row : found;
    return rows[found];
}

static inline int32_t asc_compat_code_of(asc_dtype dtype)
{
    static const asc_compat_dtype rows[] = {ASC_COMPAT_DTYPE_TABLE(ASC_COMPAT_DTYPE_ROW)};
    for (size_t row = 0; dtype != ASC_DTYPE_NONE && row < sizeof rows / sizeof rows[0]; row++)
        if (rows[row].dtype == dtype)
            return rows[row].code;
    return C_DT_UNDEFINED;
}

#endif
