#include "tests/support/test.h"

enum {
    F16 = ASC_FLOAT16,
    F32 = ASC_FLOAT32,
    REUSES = ASC_FORM_REUSES_SOURCE,
    RA = ASC_FORM_FIRST_AXIS
};

/* What the size queries of CANN 9.0.0 answer for the 910B. */
static const struct {
    int call, dtype, other, form, rows, columns, least, most;
} answers[] = {
    {ASC_CALL_TANH, F16, 0, 0, 1, 8, 1024, 1024},
    {ASC_CALL_TANH, F32, 0, 0, 1, 1000, 256, 4000},
    {ASC_CALL_SIN, F32, 0, REUSES, 1, 1000, 512, 8000},
    {ASC_CALL_FLOOR, F32, 0, 0, 1, 1000, 0, 0},
    {ASC_CALL_GELU, F16, 0, 0, 1, 1000, 768, 12000},
    {ASC_CALL_POWER, F32, 0, ASC_FORM_SCALAR, 1, 1000, 1536, 20256},
    {ASC_CALL_POWER, ASC_INT32, 0, 0, 1, 1000, 1536, 24000},
    {ASC_CALL_QUANT, F32, 0, 0, 1, 1000, 512, 2016},
    {ASC_CALL_SOFTMAX, F16, 0, 0, 9, 4000, 16320, 146880},
    {ASC_CALL_SOFTMAX_FLASH, F32, 0, ASC_FORM_UPDATE, 8, 1024, 8320, 66560},
    {ASC_CALL_SOFTMAX_FLASH_V2, F32, F32, 0, 100, 1024, 288, 28800},
    {ASC_CALL_SOFTMAX_FLASH_V2, F16, F32, ASC_FORM_BASIC_BLOCK, 8, 1024, 37120, 37120},
    {ASC_CALL_SOFTMAX_FLASH_V2, F16, F32, ASC_FORM_PACKED, 100, 64, 9216, 57600},
    {ASC_CALL_SOFTMAX_FLASH_V3, F16, F32, 0, 8, 1024, 8608, 68864},
    {ASC_CALL_SOFTMAX_GRAD, F16, 0, 0, 100, 32, 768, 76800},
    {ASC_CALL_LAYER_NORM, F32, 0, REUSES, 100, 64, 1344, 52032},
    {ASC_CALL_LAYER_NORM_RSTD, F16, 0, 0, 9, 4000, 64064, 544064},
    {ASC_CALL_NORMALIZE, F16, F32, 0, 100, 32, 416, 26880},
    {ASC_CALL_RMS_NORM, F16, 0, 0, 100, 32, 288, 26048},
    {ASC_CALL_BATCH_NORM, F32, 0, 0, 100, 64, 10112, 77312},
    {ASC_CALL_LAYER_NORM_GRAD, F32, 0, 0, 100, 64, 98304, 153600},
    {ASC_CALL_WELFORD_UPDATE, F16, 0, 0, 1, 4000, 768, 48384},
    {ASC_CALL_WELFORD_FINALIZE, F32, 0, 0, 1, 4000, 1024, 32512},
    {ASC_CALL_REDUCE_SUM, F32, 0, 0, 9, 4000, 73728, 73728},
    {ASC_CALL_REDUCE_SUM, F32, 0, REUSES, 9, 4000, 0, 0},
    {ASC_CALL_REDUCE_MAX, F16, 0, 0, 100, 64, 3200, 3200},
    {ASC_CALL_REDUCE_MAX, F32, 0, RA, 100, 64, 16384, 16384},
    {ASC_CALL_REDUCE_PROD, F32, 0, 0, 9, 4000, 8736, 8736},
    {ASC_CALL_REDUCE_ANY, ASC_UINT8, 0, 0, 100, 32, 3264, 3264},
    {ASC_CALL_SUM, F32, 0, 0, 1, 100000, 6272, 6272},
    {ASC_CALL_MEAN, F16, F32, 0, 1, 1000, 4064, 4064},
    {ASC_CALL_CUM_SUM, F16, 0, 0, 100, 32, 3072, 21504},
    {ASC_CALL_TOP_K, F32, 0, 0, 9, 4000, 80000, 80000},
    {ASC_CALL_TOP_K, F16, 0, ASC_FORM_PACKED | ASC_FORM_INDEXED, 100, 32, 25664, 25664},
    {ASC_CALL_DEQUANT, ASC_INT32, 0, 0, 8, 1024, 8480, 37152},
    {ASC_CALL_ANTI_QUANT, ASC_BFLOAT16, 0, 0, 100, 64, 26112, 26112},
    {ASC_CALL_SELECT, F16, ASC_UINT8, ASC_FORM_WIDER_MASK, 100, 64, 15104, 19712},
    {ASC_CALL_BROADCAST, F32, 0, 0, 100, 33, 1536, 19328},
    {ASC_CALL_BROADCAST, ASC_UINT8, 0, RA, 100, 64, 12960, 12960},
};

TEST(sizes_are_those_of_the_toolkit)
{
    for (int i = 0; i < COUNT_OF(answers); i++) {
        const asc_temporary_query query = {answers[i].call, answers[i].dtype, answers[i].other,
                                           answers[i].form, answers[i].rows,  answers[i].columns};
        asc_temporary_size size;
        EXPECT_OK(asc_temporary_size_of(ASC_PLATFORM_910B2, &query, &size));
        EXPECT((int)size.least == answers[i].least && (int)size.most == answers[i].most,
               "row %d, %s: %" PRIu64 " to %" PRIu64, i, asc_library_call_name(query.call),
               size.least, size.most);
        EXPECT_OK(asc_temporary_size_of(ASC_PLATFORM_HOST, &query, &size));
        EXPECT(size.least == 256 && size.most == 256, "host asks for one repeat");
    }
}

TEST(a_bad_query_is_refused)
{
    asc_temporary_size size;
    asc_temporary_query query = {ASC_CALL_NONE, ASC_FLOAT32, .rows = 1 << 30, 1 << 30};
    EXPECT_ERROR(asc_temporary_size_of(ASC_PLATFORM_950, &query, &size), ASC_ERR_ARGUMENT, "call");
    query.call = ASC_CALL_SOFTMAX;
    EXPECT_ERROR(asc_temporary_size_of(ASC_PLATFORM_950, &query, &size), ASC_ERR_LIMIT, "2^40");
}
