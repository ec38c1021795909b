// The element-wise functions, each against the C library's, with a count that leaves a tail.
#include "rig.h"

KERNEL_TEST(each_function_is_its_own, "910b4")
{
    TPipe pipe;
    Local<float> x(pipe, 80), y(pipe, 80);
    const auto verify = [&](const char *name, double (*oracle)(double), double tolerance) {
        for (int i = 0; i < 67; i++)
            y.want(i, oracle(x.at(i)));
        y.verify(name, tolerance);
    };
#define TRY(name, oracle)                                                                          \
    name(y.tensor, x.tensor, 67), verify(#name, [](double v) -> double { return oracle; }, 1e-4)
    x.randomise(0, 1, 16);
    TRY(Acos, std::acos(v)), TRY(Asin, std::asin(v)), TRY(Atanh, std::atanh(v));
    x.randomise(2, 9, 4);
    TRY(Acosh, std::acosh(v)), TRY(Log, std::log(v)), TRY(Log2, std::log2(v));
    TRY(Log10, std::log10(v));
    x.randomise(3, 9, 4);
    TRY(Lgamma, std::lgamma(v));
    TRY(Digamma, (std::lgamma(v + 1e-4) - std::lgamma(v - 1e-4)) / 2e-4);
    x.randomise(-2, 3, 4);
    TRY(Asinh, std::asinh(v)), TRY(Atan, std::atan(v)), TRY(Cos, std::cos(v));
    TRY(Cosh, std::cosh(v)), TRY(Erf, std::erf(v)), TRY(Erfc, std::erfc(v));
    TRY(Sin, std::sin(v)), TRY(Sinh, std::sinh(v)), TRY(Tan, std::tan(v)), TRY(Tanh, std::tanh(v));
    TRY(Floor, std::floor(v)), TRY(Round, std::nearbyint(v)), TRY(Trunc, std::trunc(v));
    TRY(Frac, v - std::trunc(v)), TRY(Sigmoid, 1 / (1 + std::exp(-v)));
    TRY(Silu, v / (1 + std::exp(-v))), TRY(FasterGelu, v / (1 + std::exp(-1.702 * v)));
    TRY(Gelu, v * (1 + std::tanh(std::sqrt(2 / M_PI) * (v + 0.044715 * v * v * v))) / 2);
#undef TRY
    ClampMin(y.tensor, x.tensor, 0.5F, 67);
    verify("ClampMin", [](double v) { return std::fmax(v, 0.5); }, 0);
}

KERNEL_TEST(functions_of_two_tensors, "910b4")
{
    TPipe pipe;
    Local<float> a(pipe, 80), b(pipe, 80), y(pipe, 80);
    Local<int16_t> p(pipe, 80), q(pipe, 80), r(pipe, 80);
    b.randomise(1, 3, 1);
    Fmod(y.tensor, a.tensor, b.tensor, 67);
    Xor(r.tensor, p.tensor, q.tensor, 67);
    for (int i = 0; i < 67; i++)
        y.want(i, std::fmod(a.at(i), b.at(i))), r.want(i, int(p.at(i)) ^ int(q.at(i)));
    y.verify("Fmod"), r.verify("Xor");

    const uint32_t row[] = {1, 8}, table[] = {5, 8};
    Broadcast<float, 2, 0>(y.tensor, a.tensor, table, row);
    for (int i = 0; i < 40; i++)
        y.want(i, a.at(i % 8));
    y.verify("Broadcast");
}
