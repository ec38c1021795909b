// The calls on tensors that only the 950 has.
#ifndef TESTS_950_TENSORS_H
#define TESTS_950_TENSORS_H

#include "../compat/calls/rig.h"

#include <complex>

#define EACH_OF(count) for (int i = 0; i < (count); i++)

KERNEL_TEST(a_scalar_in_either_place, "950")
{
    static constexpr BinaryConfig first = {0};
    TPipe pipe;
    Local<float> dst(pipe), a(pipe), b(pipe);
    Local<uint8_t> bits(pipe);
    Subs(dst.tensor, 3.0f, a.tensor, 100);
    EACH_OF(100) dst.want(i, 3 - a.at(i));
    dst.verify("Subs");
    Subs<BinaryDefaultType, true, first>(dst.tensor, b.tensor[8], a.tensor, 100);
    EACH_OF(100) dst.want(i, b.at(8) - a.at(i));
    dst.verify("Subs of an element");
    Muls(dst.tensor, a.tensor, b.tensor[3], 70);
    EACH_OF(70) dst.want(i, a.at(i) * b.at(3));
    dst.verify("Muls by an element");
    Compares(bits.tensor, 2.0f, a.tensor, CMPMODE::LT, 128);
    Select(dst.tensor, bits.tensor, 7.0f, b.tensor, SELMODE::VSEL_TENSOR_SCALAR_MODE, 128);
    EACH_OF(128) dst.want(i, 2 < a.at(i) ? 7 : b.at(i));
    dst.verify("Compares and Select");
}

KERNEL_TEST(fused_and_whole, "950")
{
    TPipe pipe;
    Local<float> dst(pipe), a(pipe);
    Local<half> x(pipe), y(pipe);
    ExpSub(dst.tensor, x.tensor, y.tensor, 300);
    EACH_OF(300) dst.want(i, std::exp(x.at(i) - y.at(i)));
    dst.verify("ExpSub", 1e-6);
    MulsCast(x.tensor, a.tensor, 0.5f, 300);
    EACH_OF(300) x.want(i, a.at(i) / 2);
    x.verify("MulsCast");
    Truncate<half, RoundMode::CAST_ROUND>(x.tensor, y.tensor, 300);
    EACH_OF(300) x.want(i, std::round(y.at(i)));
    x.verify("Truncate");
    Neg(dst.tensor, a.tensor, 10);
    EACH_OF(10) dst.want(i, -a.at(i));
    dst.verify("Neg");
}

KERNEL_TEST(two_results, "950")
{
    TPipe pipe;
    Local<int32_t> first(pipe), second(pipe), a(pipe), b(pipe);
    Interleave(first.tensor, second.tensor, a.tensor, b.tensor, 70);
    EACH_OF(140)(i < 70 ? first : second).want(i % 70, (i % 2 ? b : a).at(i / 2));
    first.verify("Interleave"), second.verify("Interleave");
    DeInterleave(first.tensor, second.tensor, first.tensor, second.tensor, 70);
    EACH_OF(70) first.want(i, a.at(i)), second.want(i, b.at(i));
    first.verify("DeInterleave"), second.verify("DeInterleave");
    a.set(0, -2e9), b.set(0, 1e9);
    Mull(first.tensor, second.tensor, a.tensor, b.tensor, 9);
    EACH_OF(9)
    {
        const int64_t product = int64_t(a.at(i)) * int64_t(b.at(i));
        first.want(i, int32_t(product)), second.want(i, double(product >> 32));
    }
    first.verify("Mull"), second.verify("Mull");
}

KERNEL_TEST(complex_numbers, "950")
{
    TPipe pipe;
    Local<float> dst(pipe), a(pipe), b(pipe);
    const auto as_complex = [](Local<float> &parts) {
        return parts.tensor.ReinterpretCast<complex64>();
    };
    const auto at = [](Local<float> &parts, int i) {
        return std::complex<double>(parts.at(2 * i), parts.at(2 * i + 1));
    };
    const auto want = [&](int i, std::complex<double> value) {
        dst.want(2 * i, value.real()), dst.want(2 * i + 1, value.imag());
    };
    Mul(as_complex(dst), as_complex(a), as_complex(b), 45);
    EACH_OF(45) want(i, at(a, i) * at(b, i));
    dst.verify("Mul");
    Adds(as_complex(dst), as_complex(a), complex64(1.5f, -2.0f), 45);
    EACH_OF(45) want(i, at(a, i) + std::complex<double>(1.5, -2));
    dst.verify("Adds");
    Abs(dst.tensor, as_complex(a), 45);
    EACH_OF(45) dst.want(i, std::abs(at(a, i)));
    dst.verify("Abs");
}

// The value of a code by the format's definition, for those that are finite.
inline double small_float(int code, int exponent_bits, int fraction_bits)
{
    const int fraction = code % (1 << fraction_bits), bias = (1 << (exponent_bits - 1)) - 1;
    const int exponent = (code >> fraction_bits) % (1 << exponent_bits);
    const double size = std::ldexp(fraction + (exponent ? 1 << fraction_bits : 0),
                                   Std::max(exponent, 1) - bias - fraction_bits);
    return code >> (exponent_bits + fraction_bits) ? -size : size;
}

// Every code, and both sides of every tie between neighbours.
template <typename Small> void cast_every_code(int exponent_bits, int largest)
{
    TPipe pipe;
    Local<float> wide(pipe);
    Local<uint8_t> codes(pipe);
    const LocalTensor<Small> small = codes.tensor.template ReinterpretCast<Small>();
    const auto value = [=](int code) {
        return small_float(code, exponent_bits, 7 - exponent_bits);
    };
    EACH_OF(256) codes.set(i, i % 128 <= largest ? i : 0);
    Cast(wide.tensor, small, RoundMode::CAST_NONE, 256);
    EACH_OF(256) wide.want(i, value(int(codes.at(i))));
    wide.verify("widening");
    EACH_OF(3 * largest)
    wide.set(i, (value(i / 3) + value(i / 3 + 1)) / 2 * (1 + (i % 3 - 1) * 1e-5));
    Cast(small, wide.tensor, RoundMode::CAST_RINT, 3 * largest);
    EACH_OF(3 * largest) codes.want(i, i / 3 + (i % 3 == 2 || (i % 3 == 1 && i / 3 % 2)));
    codes.verify("narrowing");
}

KERNEL_TEST(casts_of_e4m3, "950")
{
    cast_every_code<fp8_e4m3fn_t>(4, 0x7e);
}

KERNEL_TEST(casts_of_e5m2, "950")
{
    cast_every_code<fp8_e5m2_t>(5, 0x7b);
}

KERNEL_TEST(casts_of_doubles_and_without_saturation, "950")
{
    TPipe pipe;
    Local<double> doubles(pipe);
    Local<float> floats(pipe);
    doubles.set(0, 1 + 1e-12), doubles.set(1, -1 - 1e-12), doubles.set(2, 1e300);
    Cast(floats.tensor, doubles.tensor, RoundMode::CAST_FLOOR, 3);
    floats.want(0, 1), floats.want(1, -1 - FLT_EPSILON), floats.want(2, FLT_MAX);
    floats.verify("Cast");

    Local<int16_t> shorts(pipe);
    floats.set(0, 65539);
    for (const int wraps : {0, 1}) {
        SetCtrlSpr<59, 59>(wraps);
        Cast(shorts.tensor, floats.tensor, RoundMode::CAST_TRUNC, 1);
        shorts.want(0, wraps ? 3 : INT16_MAX);
        shorts.verify("Cast");
    }
    EXPECT(NumericLimits<half>::Max() == 65504 &&
           NumericLimits<float>::NegativeInfinity() < -FLT_MAX);
}

#endif
