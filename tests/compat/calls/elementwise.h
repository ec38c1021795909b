// The element-wise calls, Cast, Compare and Select.
#include "rig.h"

using Oracle = double (*)(double d, double x, double y);
constexpr double SCALAR = 3;

// `b` is null where the call takes SCALAR or nothing.
static void sweep(const char *name, Values &dst, const Values &a, const Values *b, Oracle oracle,
                  double tolerance, const std::function<void(const Shape &)> &call)
{
    each_shape(256 / std::max(dst.size, a.size), [&](const Shape &s) {
        dst.randomise(1, 9, 1);
        call(s);
        s.each([&](int r, int lane) {
            const int to = s.index(0, dst, r, lane);
            dst.want(to, oracle(dst.at(to), a.at(s.index(1, a, r, lane)),
                                b ? b->at(s.index(2, *b, r, lane)) : SCALAR));
        });
        dst.verify(name, tolerance);
    });
}

#define ORACLE(expression)                                                                         \
    []([[maybe_unused]] double d, [[maybe_unused]] double x,                                       \
       [[maybe_unused]] double y) -> double { return expression; }
#define UNARY(name, expression, tolerance)                                                         \
    sweep(#name, dst, a, nullptr, ORACLE(expression), tolerance,                                   \
          [&](const Shape &s) { s.call(BOTH(name, (T), dst.tensor, a.tensor), s.unary()); })
#define BINARY(name, expression)                                                                   \
    sweep(#name, dst, a, &b, ORACLE(expression), 0, [&](const Shape &s) {                          \
        s.call(BOTH(name, (T), dst.tensor, a.tensor, b.tensor), s.binary());                       \
    })
#define WITH_SCALAR(name, expression)                                                              \
    sweep(#name, dst, a, nullptr, ORACLE(expression), 0, [&](const Shape &s) {                     \
        s.call(BOTH(name, (T), dst.tensor, a.tensor, T(SCALAR)), s.unary());                       \
    })

KERNEL_TEST(float_arithmetic, "host")
{
    using T = float;
    TPipe pipe;
    Local<T> dst(pipe), a(pipe), b(pipe);
    BINARY(Add, x + y);
    BINARY(Sub, x - y);
    BINARY(Mul, x * y);
    BINARY(Max, std::max(x, y));
    BINARY(Min, std::min(x, y));
    BINARY(AddRelu, std::max(x + y, 0.0));
    BINARY(FusedMulAdd, x * d + y);
    BINARY(FusedMulAddRelu, std::max(x * d + y, 0.0));
    WITH_SCALAR(Adds, x + y);
    WITH_SCALAR(Subs, x - y);
    WITH_SCALAR(Muls, x * y);
    WITH_SCALAR(Divs, x / y);
    WITH_SCALAR(Maxs, std::max(x, y));
    WITH_SCALAR(Mins, std::min(x, y));
    WITH_SCALAR(LeakyRelu, x < 0 ? x * y : x);
    UNARY(Abs, std::fabs(x), 0);
    UNARY(Relu, std::max(x, 0.0), 0);
    UNARY(Exp, std::exp(x), 3e-7);
    a.randomise(1, 50, 4), b.randomise(1, 50, 4);
    BINARY(Div, x / y);
    UNARY(Ln, std::log(x), 3e-7);
    UNARY(Sqrt, std::sqrt(x), 0);
    UNARY(Rsqrt, 1 / std::sqrt(x), 3e-7);
    UNARY(Reciprocal, 1 / x, 0);
}

KERNEL_TEST(half_arithmetic, "910b4")
{
    using T = half;
    TPipe pipe;
    Local<T> dst(pipe), a(pipe), b(pipe);
    Local<float> wide(pipe);
    BINARY(SubRelu, std::max(x - y, 0.0));
    BINARY(MulAddRelu, std::max(x * d + y, 0.0));
    sweep("MulAddDst", wide, a, &b, ORACLE(d + x * y), 0, [&](const Shape &s) {
        s.call(BOTH(MulAddDst, (float, T), wide.tensor, a.tensor, b.tensor), s.binary());
    });
    sweep("Axpy", wide, a, nullptr, ORACLE(d + x * y), 0, [&](const Shape &s) {
        s.call(BOTH(Axpy, (float, T), wide.tensor, a.tensor, T(SCALAR)), s.unary());
    });
    sweep("Duplicate", dst, a, nullptr, ORACLE(y), 0, [&](const Shape &s) {
        s.call(BOTH(Duplicate, (T), dst.tensor, T(SCALAR)), s.block[0], s.repeat[0]);
    });
}

KERNEL_TEST(integer_logic, "910b4")
{
    using T = int16_t;
    TPipe pipe;
    Local<T> dst(pipe), a(pipe), b(pipe);
    BINARY(And, int(x) & int(y));
    BINARY(Or, int(x) | int(y));
    BINARY(AddRelu, std::max(x + y, 0.0));
    UNARY(Not, -1 - x, 0);
    WITH_SCALAR(ShiftLeft, x * 8);
    WITH_SCALAR(ShiftRight, std::floor(x / 8));
    ShiftRight(dst.tensor, a.tensor, T(3), 100, 1, {}, true);
    for (int i = 0; i < 100; i++)
        dst.want(i, std::floor(a.at(i) / 8 + 0.5));
    dst.verify("ShiftRight, rounded");
}

#define CAST(to, To, from, From, mode, expression)                                                 \
    sweep(#mode, to, from, nullptr, ORACLE(expression), 0, [&](const Shape &s) {                   \
        s.call(BOTH(Cast, (To, From), to.tensor, from.tensor, RoundMode::mode), s.unary());        \
    })

KERNEL_TEST(casts, "910b4")
{
    TPipe pipe;
    Local<float> f32(pipe);
    Local<half> f16(pipe);
    Local<int32_t> i32(pipe);
    Local<int8_t> i8(pipe, 3072);
    CAST(i32, int32_t, f32, float, CAST_RINT, std::rint(x));
    CAST(i32, int32_t, f32, float, CAST_FLOOR, std::floor(x));
    CAST(i32, int32_t, f32, float, CAST_CEIL, std::ceil(x));
    CAST(i8, int8_t, f16, half, CAST_ROUND, std::round(x));
    CAST(i8, int8_t, f16, half, CAST_TRUNC, std::trunc(x));
    CAST(f32, float, f16, half, CAST_NONE, x);
    SetDeqScale(half(0.5));
    CAST(f16, half, i32, int32_t, CAST_NONE, x / 2);

    f32.set(0, 2048.5);
    Cast(f16.tensor, f32.tensor, RoundMode::CAST_ODD, 1);
    f16.set(1, -3), f16.want(0, 2050);
    f16.verify("CAST_ODD");
    Cast(i8.tensor.ReinterpretCast<int4b_t>(), f16.tensor, RoundMode::CAST_NONE, 2);
    i8.want(0, -3 * 16 + 7);
    i8.verify("Cast to int4b_t");
}

KERNEL_TEST(indices, "910b4")
{
    TPipe pipe;
    Local<int32_t> dst(pipe);
    const auto create = [&](auto... rest) { CreateVecIndex(dst.tensor, 5, rest...); };
    each_shape(
        64,
        [&](const Shape &s) {
            s.call(create, create, s.block[0], s.repeat[0]);
            s.each([&](int r, int lane) { dst.want(s.index(0, dst, r, lane), 5 + 64 * r + lane); });
            dst.verify("CreateVecIndex");
        },
        COUNT, KEPT);
}

static bool holds(CMPMODE mode, double x, double y)
{
    return mode == CMPMODE::LT   ? x < y
           : mode == CMPMODE::GT ? x > y
           : mode == CMPMODE::EQ ? x == y
           : mode == CMPMODE::LE ? x <= y
           : mode == CMPMODE::GE ? x >= y
                                 : x != y;
}

static void want_bit(Values &bytes, int bit, bool value)
{
    bytes.want(bit / 8, (int(bytes.at(bit / 8)) & ~(1 << bit % 8)) | value << bit % 8);
}

// The 910B compares whole repeats, whatever the mask.
KERNEL_TEST(comparisons, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe), b(pipe);
    Local<uint8_t> bits(pipe);
    a.randomise(0, 6, 1), b.randomise(0, 6, 1);
    for (const CMPMODE mode :
         {CMPMODE::LT, CMPMODE::GT, CMPMODE::EQ, CMPMODE::LE, CMPMODE::GE, CMPMODE::NE})
        each_shape(
            64,
            [&](const Shape &s) {
                const auto verify = [&](const char *name, const Values *other) {
                    for (int i = 0; i < 64 * (s.form == COUNT ? s.count / 64 : s.repeats); i++)
                        want_bit(bits, i,
                                 holds(mode, a.at(s.index(1, a, i / 64, i % 64)),
                                       other ? b.at(s.index(2, b, i / 64, i % 64)) : SCALAR));
                    bits.verify(name);
                };
                s.call(BOTH(Compare, (float, uint8_t), bits.tensor, a.tensor, b.tensor, mode),
                       s.binary());
                verify("Compare", &b);
                s.call(BOTH(Compares, (float, uint8_t), bits.tensor, a.tensor, 3.0F, mode),
                       s.unary());
                verify("Compares", nullptr);
                bits.randomise(0, 256, 1);
                s.call(BOTH(CompareScalar, (float, uint8_t), bits.tensor, a.tensor, 3.0F, mode),
                       s.unary());
                verify("CompareScalar", nullptr);
            },
            COUNT, BITS);
}

KERNEL_TEST(selections, "910b4")
{
    TPipe pipe;
    Local<half> dst(pipe), a(pipe), b(pipe);
    Local<uint8_t> bits(pipe);
    bits.randomise(0, 256, 1);
    for (const SELMODE mode : {SELMODE::VSEL_CMPMASK_SPR, SELMODE::VSEL_TENSOR_SCALAR_MODE,
                               SELMODE::VSEL_TENSOR_TENSOR_MODE})
        each_shape(
            128,
            [&](const Shape &s) {
                const bool scalar = mode == SELMODE::VSEL_TENSOR_SCALAR_MODE;
                if (scalar)
                    s.call(BOTH(Select, (half, uint8_t), dst.tensor, bits.tensor, a.tensor,
                                half(SCALAR), mode),
                           s.binary());
                else
                    s.call(BOTH(Select, (half, uint8_t), dst.tensor, bits.tensor, a.tensor,
                                b.tensor, mode),
                           s.binary());
                s.each([&](int r, int lane) {
                    const int bit = (mode == SELMODE::VSEL_CMPMASK_SPR ? 0 : 128 * r) + lane;
                    const double other = scalar ? SCALAR : b.at(s.index(2, b, r, lane));
                    dst.want(s.index(0, dst, r, lane), int(bits.at(bit / 8)) >> bit % 8 & 1
                                                           ? a.at(s.index(1, a, r, lane))
                                                           : other);
                });
                dst.verify("Select");
            },
            COUNT, KEPT);
}

KERNEL_TEST(operators_on_whole_tensors, "910b4")
{
    TPipe pipe;
    Local<float> dst(pipe, 64), a(pipe, 64), b(pipe, 64);
    Local<int32_t> word(pipe, 64), i(pipe, 64), j(pipe, 64);
    Local<uint8_t> bits(pipe, 32);
    const auto verify = [](Values &to, const Values &x, const Values &y, Oracle oracle) {
        for (int at = 0; at < 64; at++)
            to.want(at, oracle(0, x.at(at), y.at(at)));
        to.verify("an operator");
    };
    const auto verify_bits = [&](CMPMODE mode) {
        for (int at = 0; at < 64; at++)
            want_bit(bits, at, holds(mode, a.at(at), b.at(at)));
        bits.verify("a comparing operator");
    };
    a.randomise(1, 4, 1), b.randomise(1, 4, 1);
    dst.tensor = a.tensor + b.tensor, verify(dst, a, b, ORACLE(x + y));
    dst.tensor = a.tensor - b.tensor, verify(dst, a, b, ORACLE(x - y));
    dst.tensor = a.tensor * b.tensor, verify(dst, a, b, ORACLE(x * y));
    dst.tensor = a.tensor / b.tensor, verify(dst, a, b, ORACLE(x / y));
    word.tensor = i.tensor & j.tensor, verify(word, i, j, ORACLE(int(x) & int(y)));
    word.tensor = i.tensor | j.tensor, verify(word, i, j, ORACLE(int(x) | int(y)));
    bits.tensor = a.tensor < b.tensor, verify_bits(CMPMODE::LT);
    bits.tensor = a.tensor > b.tensor, verify_bits(CMPMODE::GT);
    bits.tensor = a.tensor == b.tensor, verify_bits(CMPMODE::EQ);
    bits.tensor = a.tensor <= b.tensor, verify_bits(CMPMODE::LE);
    bits.tensor = a.tensor >= b.tensor, verify_bits(CMPMODE::GE);
    bits.tensor = a.tensor != b.tensor, verify_bits(CMPMODE::NE);
}
