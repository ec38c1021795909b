/* One row for each high-level call. */
#include "runtime/library/rules.h"

#include "runtime/core/names.h"
#include "runtime/vector/dtypes.h"

enum {
    NONE = 0,
    FLOATS = ASC_SET_FLOATS,
    FLOAT32 = ASC_SET_OF(ASC_FLOAT32),
    REALS = FLOATS | ASC_SET_OF(ASC_BFLOAT16),
    NUMBERS = ASC_SET_NUMBERS,
    INTS = ASC_SET_INTS,
    ANY = ASC_SET_ANY,
    ANY_OR_BOOL = ANY | ASC_SET_OF(ASC_BOOL),
    BYTES = ASC_SET_OF(ASC_INT8) | ASC_SET_OF(ASC_UINT8),
    TRUTHS = FLOAT32 | ASC_SET_OF(ASC_UINT8) | ASC_SET_OF(ASC_BOOL),
    A = 1, /* the sources, as bits */
    B = 2
};

#define MATH(name, op, ...) {name, FLOATS, FLOATS, 1, op, __VA_ARGS__}
#define IN_PLACE .in_place = true
#define REREADS(narrow, broad) .rereads_narrow = (narrow), .rereads_broad = (broad)

static const asc_call_rule rules[] = {
    [ASC_CALL_ACOS] = MATH("Acos", ASC_ACOS, {1536, 12}, {512, 8}),
    [ASC_CALL_ACOSH] = MATH("Acosh", ASC_ACOSH, {512, 4}, {256, 4}),
    [ASC_CALL_ASIN] = MATH("Asin", ASC_ASIN, {1536, 12}, {512, 8}),
    [ASC_CALL_ASINH] = MATH("Asinh", ASC_ASINH, {768, 6}, {768, 12}),
    [ASC_CALL_ATAN] = MATH("Atan", ASC_ATAN, {3072, 24}, {1280, 20}),
    [ASC_CALL_ATANH] = MATH("Atanh", ASC_ATANH, {1024, 8}, {256, 4}),
    [ASC_CALL_CEIL] = MATH("Ceil", ASC_CEIL, {512, 4}, {256, 4}),
    [ASC_CALL_COS] = MATH("Cos", ASC_COS, {2048, 16}, {768, 12}, {512, 8}),
    [ASC_CALL_COSH] = MATH("Cosh", ASC_COSH, {1536, 12}, {512, 8}),
    [ASC_CALL_DIGAMMA] = MATH("Digamma", 0, {4096, 32}, {1792, 28}, {1536, 24}),
    [ASC_CALL_ERF] = MATH("Erf", ASC_ERF, {2048, 16}, {768, 12}),
    [ASC_CALL_ERFC] = MATH("Erfc", ASC_ERFC, {4096, 32}, {1792, 28}),
    [ASC_CALL_EXP] = MATH("Exp", ASC_EXP, {1024, 16}, {768, 12}, {512, 8}),
    [ASC_CALL_FLOOR] = MATH("Floor", ASC_FLOOR, {512, 4}),
    [ASC_CALL_FRAC] = MATH("Frac", ASC_FRAC, {1024, 8}),
    [ASC_CALL_LGAMMA] = MATH("Lgamma", 0, {6656, 52}, {2048, 32}, {1792, 28}),
    [ASC_CALL_LOG] = MATH("Log", ASC_LN, {0, 0}),
    [ASC_CALL_LOG2] = MATH("Log2", ASC_LOG2, {256, 4}),
    [ASC_CALL_LOG10] = MATH("Log10", ASC_LOG10, {0, 0}),
    [ASC_CALL_RINT] = {"Rint", NONE, FLOATS, 1, ASC_ROUND},
    [ASC_CALL_ROUND] = MATH("Round", ASC_ROUND, {256, 2}, IN_PLACE),
    [ASC_CALL_SIGN] = {"Sign", FLOATS, ASC_SET_FLOATS_SIGNED, 1, ASC_SIGN, {768, 6}, {768, 12}},
    [ASC_CALL_SIN] = MATH("Sin", ASC_SIN, {2048, 16}, {768, 12}, {512, 8}),
    [ASC_CALL_SINH] = MATH("Sinh", ASC_SINH, {1024, 8}, {256, 4}),
    [ASC_CALL_TAN] = MATH("Tan", ASC_TAN, {2560, 20}, {1024, 16}),
    [ASC_CALL_TANH] = MATH("Tanh", ASC_TANH, {1024, 8}, {256, 4}),
    [ASC_CALL_TRUNC] = MATH("Trunc", ASC_TRUNC, {512, 4}, {256, 4}, IN_PLACE),
    [ASC_CALL_FMOD] = {"Fmod", FLOATS, FLOATS, 2, 0, {2048, 16}, {256, 4}, REREADS(0, A | B)},
    [ASC_CALL_FMOD_EXACT] = {"Fmod", NONE, FLOATS, 2, ASC_FMOD},
    [ASC_CALL_HYPOT] = {"Hypot", NONE, REALS, 2},
    [ASC_CALL_POWER] = {"Power", ASC_SET_FLOATS_INT32, ANY, 2, ASC_POWER, {2048, 28}, {1280, 16}},
    [ASC_CALL_XOR] = {"Xor", ASC_SET_INTS_16, INTS, 2, ASC_XOR, {256, 2}, {256, 4}},
    [ASC_CALL_CLAMP_MAX] = {"ClampMax", NUMBERS, ANY, 2, ASC_MIN, {128, 1}, {64, 1}},
    [ASC_CALL_CLAMP_MIN] = {"ClampMin", NUMBERS, ANY, 2, ASC_MAX, {128, 1}, {64, 1}},
    [ASC_CALL_CLAMP] = {"Clamp", NONE, ANY, 3, ASC_MAX},
    [ASC_CALL_AXPY] = {"Axpy", FLOATS, REALS, 2, 0, {1024, 8}},
    [ASC_CALL_FMA] = {"Fma", NONE, FLOATS, 3},
    [ASC_CALL_IS_FINITE] = {"IsFinite", NONE, REALS, 1},
    [ASC_CALL_IS_INF] = {"IsInf", NONE, REALS, 1},
    [ASC_CALL_IS_NAN] = {"IsNan", NONE, REALS, 1},
    [ASC_CALL_LOGICAL_NOT] = {"LogicalNot", NONE, ANY_OR_BOOL, 1},
    [ASC_CALL_LOGICAL_AND] = {"LogicalAnd", NONE, ANY_OR_BOOL, 2},
    [ASC_CALL_LOGICAL_OR] = {"LogicalOr", NONE, ANY_OR_BOOL, 2},
    [ASC_CALL_LOGICAL_XOR] = {"LogicalXor", NONE, ANY_OR_BOOL, 2},
    [ASC_CALL_BITWISE_NOT] = {"BitwiseNot", NONE, INTS, 1, ASC_NOT},
    [ASC_CALL_BITWISE_AND] = {"BitwiseAnd", NONE, INTS, 2, ASC_AND},
    [ASC_CALL_BITWISE_OR] = {"BitwiseOr", NONE, INTS, 2, ASC_OR},
    [ASC_CALL_BITWISE_XOR] = {"BitwiseXor", NONE, INTS, 2, ASC_XOR},
    [ASC_CALL_SIGMOID] = MATH("Sigmoid", ASC_SIGMOID, {256, 2}, {256, 4}),
    [ASC_CALL_SILU] = MATH("Silu", 0, REREADS(A, A)),
    [ASC_CALL_SWISH] = {"Swish", FLOATS, FLOATS, 2, REREADS(A, A)},
    [ASC_CALL_GELU] = MATH("Gelu", 0, {768, 12}, {768, 12}, IN_PLACE),
    [ASC_CALL_FASTER_GELU] = MATH("FasterGelu", 0, {768, 12}, {768, 12}, IN_PLACE),
    [ASC_CALL_FASTER_GELU_V2] = MATH("FasterGeluV2", 0, {768, 12}, {768, 12}, IN_PLACE),
    [ASC_CALL_GEGLU] = {"GeGLU", FLOATS, FLOATS, 2, 0, {1024, 8}},
    [ASC_CALL_REGLU] = {"ReGlu", REALS, REALS, 2, 0, {1536, 12}, {256, 0}},
    [ASC_CALL_SWIGLU] = {"SwiGLU", FLOATS, FLOATS, 3, 0, {1536, 12}},
    [ASC_CALL_ARANGE] = {"Arange", ANY, ANY},

    [ASC_CALL_SOFTMAX] = {"SoftMax", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_LOG_SOFTMAX] = {"LogSoftMax", FLOATS, FLOATS},
    [ASC_CALL_SIMPLE_SOFTMAX] = {"SimpleSoftMax", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_SOFTMAX_FLASH] = {"SoftmaxFlash", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_SOFTMAX_FLASH_V2] = {"SoftmaxFlashV2", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_SOFTMAX_FLASH_V3] = {"SoftmaxFlashV3", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_SOFTMAX_GRAD] = {"SoftmaxGrad", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_SOFTMAX_GRAD_FRONT] = {"SoftmaxGradFront", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_ADJUST_SOFTMAX] = {"AdjustSoftMaxRes", FLOATS, FLOATS, IN_PLACE},

    [ASC_CALL_LAYER_NORM] = {"LayerNorm", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_LAYER_NORM_RSTD] = {"LayerNorm", FLOATS, REALS},
    [ASC_CALL_NORMALIZE] = {"Normalize", FLOATS, REALS},
    [ASC_CALL_RMS_NORM] = {"RmsNorm", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_DEEP_NORM] = {"DeepNorm", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_GROUP_NORM] = {"GroupNorm", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_BATCH_NORM] = {"BatchNorm", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_LAYER_NORM_GRAD] = {"LayerNormGrad", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_LAYER_NORM_GRAD_BETA] = {"LayerNormGradBeta", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_WELFORD_UPDATE] = {"WelfordUpdate", FLOATS, REALS, IN_PLACE, .narrow = {768, 12},
                                 .broad = {512, 8}, .reusing = {256, 4}},
    [ASC_CALL_WELFORD_FINALIZE] = {"WelfordFinalize", FLOAT32, FLOAT32, .broad = {1024, 8}},

    [ASC_CALL_REDUCE_SUM] = {"ReduceSum", NUMBERS, ANY},
    [ASC_CALL_REDUCE_MEAN] = {"ReduceMean", FLOAT32, REALS},
    [ASC_CALL_REDUCE_MAX] = {"ReduceMax", NUMBERS, ANY},
    [ASC_CALL_REDUCE_MIN] = {"ReduceMin", NUMBERS, ANY},
    [ASC_CALL_REDUCE_PROD] = {"ReduceProd", FLOAT32, ANY},
    [ASC_CALL_REDUCE_ANY] = {"ReduceAny", TRUTHS, TRUTHS},
    [ASC_CALL_REDUCE_ALL] = {"ReduceAll", TRUTHS, TRUTHS},
    [ASC_CALL_SUM] = {"Sum", FLOATS, ANY},
    [ASC_CALL_MEAN] = {"Mean", FLOATS, FLOATS},
    [ASC_CALL_REDUCE_XOR_SUM] = {"ReduceXorSum", ASC_SET_OF(ASC_INT16), ASC_SET_OF(ASC_INT16)},
    [ASC_CALL_CUM_SUM] = {"CumSum", FLOATS, FLOATS, IN_PLACE},
    [ASC_CALL_TOP_K] = {"TopK", FLOATS, ANY},
    [ASC_CALL_SORT] = {"Sort", FLOATS, ANY},

    [ASC_CALL_QUANT] = {"AscendQuant", FLOATS, REALS, IN_PLACE, .narrow = {512, 2},
                        .broad = {512, 2}},
    [ASC_CALL_DEQUANT] = {"AscendDequant", ASC_SET_OF(ASC_INT32), ASC_SET_OF(ASC_INT32) | FLOAT32},
    [ASC_CALL_ANTI_QUANT] = {"AscendAntiQuant", BYTES, BYTES},
    [ASC_CALL_SELECT] = {"Select", FLOATS, ANY, IN_PLACE},
    [ASC_CALL_DROP_OUT] = {"DropOut", FLOATS, REALS, IN_PLACE, .narrow = {512, 8},
                           .broad = {512, 8}},
    [ASC_CALL_WHERE] = {"Where", NONE, ANY_OR_BOOL},
    [ASC_CALL_BROADCAST] = {"Broadcast", ANY, ANY},
    [ASC_CALL_PAD] = {"Pad", ASC_SET_ANY_16_32, ANY, IN_PLACE},
    [ASC_CALL_UNPAD] = {"UnPad", ASC_SET_ANY_16_32, ANY, IN_PLACE},
    [ASC_CALL_TRANSPOSE] = {"Transpose", ASC_SET_ANY_16_32 | BYTES, ANY},
    [ASC_CALL_TRANS_DATA] = {"TransData", ASC_SET_ANY_16_32, ANY},
    [ASC_CALL_PHILOX] = {"PhiloxRandom", NONE,
                         FLOAT32 | ASC_SET_OF(ASC_INT32) | ASC_SET_OF(ASC_UINT32)},
};

const asc_call_rule *asc_rule_of(asc_library_call call)
{
    return (size_t)call < ASC_COUNT_OF(rules) && rules[call].name ? &rules[call] : NULL;
}

bool asc_family_has(asc_family family, asc_library_call call)
{
    if (family == ASC_ON_310P)
        return call != ASC_CALL_TRANS_DATA &&
               (call < ASC_CALL_REDUCE_SUM || call > ASC_CALL_REDUCE_ALL);
    if (family != ASC_ON_310B || (call >= ASC_CALL_SILU && call <= ASC_CALL_GEGLU) ||
        (call >= ASC_CALL_SOFTMAX && call <= ASC_CALL_ADJUST_SOFTMAX))
        return true;
    static const asc_library_call others[] = {ASC_CALL_FLOOR,
                                              ASC_CALL_XOR,
                                              ASC_CALL_AXPY,
                                              ASC_CALL_SWIGLU,
                                              ASC_CALL_LAYER_NORM_GRAD_BETA,
                                              ASC_CALL_MEAN,
                                              ASC_CALL_SORT,
                                              ASC_CALL_ANTI_QUANT,
                                              ASC_CALL_DROP_OUT};
    for (size_t i = 0; i < ASC_COUNT_OF(others); i++)
        if (call == others[i])
            return true;
    return false;
}

const char *asc_library_call_name(asc_library_call call)
{
    const asc_call_rule *rule = asc_rule_of(call);
    return rule ? rule->name : NULL;
}
