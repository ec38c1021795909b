// Reductions. The operands are small multiples of 1/4, so sums are exact in any order.
#include "rig.h"

// A reduction in progress; among equals the first wins.
struct Fold {
    void take(double x, int at)
    {
        if (type == ReduceType::SUM)
            value += x;
        else if (!taken || (type == ReduceType::MAX ? x > value : x < value))
            value = x, index = at;
        taken = true;
    }
    ReduceType type;
    double value = 0;
    int index = 0;
    bool taken = false;
};

// An index is stored as an integer's bits, which as a float are so many of the least one.
static double as_index(int index)
{
    return index * double{std::numeric_limits<float>::denorm_min()};
}

// One result for each `group` lanes of a repeat, and `step` is dst's repeat stride.
static void want_groups(Values &dst, const Values &src, const Shape &s, ReduceType type, int group,
                        int step, ReduceOrder order = ReduceOrder::ORDER_ONLY_VALUE)
{
    const int groups = s.lanes / group;
    std::vector<Fold> folds(s.repeats * groups, Fold{type});
    s.each([&](int r, int lane) {
        folds[r * groups + lane / group].take(src.at(s.index(1, src, r, lane)), lane);
    });
    const bool both =
        order == ReduceOrder::ORDER_VALUE_INDEX || order == ReduceOrder::ORDER_INDEX_VALUE;
    for (int i = 0; i < s.repeats * groups; i++) {
        const int to = (i / groups * step * groups + i % groups) << both;
        if (folds[i].taken && order != ReduceOrder::ORDER_ONLY_INDEX)
            dst.want(to + (order == ReduceOrder::ORDER_INDEX_VALUE), folds[i].value);
        if (folds[i].taken && order != ReduceOrder::ORDER_ONLY_VALUE)
            dst.want(to + (order == ReduceOrder::ORDER_VALUE_INDEX), as_index(folds[i].index));
    }
}

#define GROUPS(name, type, group, ...)                                                             \
    each_shape(                                                                                    \
        64,                                                                                        \
        [&](const Shape &s) {                                                                      \
            s.call_repeats(__VA_ARGS__, 2, s.block[1], s.repeat[1]);                               \
            want_groups(dst, a, s, ReduceType::type, group, 2);                                    \
            dst.verify(#name);                                                                     \
        },                                                                                         \
        LANES)
// These take the repeats before the mask.
#define SWAPPED(name)                                                                              \
    [&](auto mask, int repeats, auto... rest) {                                                    \
        name(dst.tensor, a.tensor, repeats, mask, rest...);                                        \
    },                                                                                             \
        [&](auto mask, int repeats, auto... rest) {                                                \
            name<float, false>(dst.tensor, a.tensor, repeats, mask, rest...);                      \
        }
#define TYPED(name, type)                                                                          \
    [&](auto... rest) { name<ReduceType::type>(dst.tensor, a.tensor, rest...); },                  \
        [&](auto... rest) {                                                                        \
            name<ReduceType::type, float, float, false>(dst.tensor, a.tensor, rest...);            \
        }

KERNEL_TEST(reductions_of_groups, "910b4")
{
    TPipe pipe;
    Local<float> dst(pipe), a(pipe);
    GROUPS(WholeReduceSum, SUM, 64, BOTH(WholeReduceSum, (float), dst.tensor, a.tensor));
    GROUPS(BlockReduceSum, SUM, 8, SWAPPED(BlockReduceSum));
    GROUPS(BlockReduceMax, MAX, 8, SWAPPED(BlockReduceMax));
    GROUPS(BlockReduceMin, MIN, 8, SWAPPED(BlockReduceMin));
    GROUPS(PairReduceSum, SUM, 2, SWAPPED(PairReduceSum));
    GROUPS(ReduceRepeat, SUM, 64, TYPED(ReduceRepeat, SUM));
    GROUPS(ReduceDataBlock, MIN, 8, TYPED(ReduceDataBlock, MIN));
    GROUPS(ReducePairElem, SUM, 2, TYPED(ReducePairElem, SUM));
    for (const ReduceOrder order : {ReduceOrder::ORDER_VALUE_INDEX, ReduceOrder::ORDER_INDEX_VALUE,
                                    ReduceOrder::ORDER_ONLY_VALUE, ReduceOrder::ORDER_ONLY_INDEX})
        each_shape(
            64,
            [&](const Shape &s) {
                s.call_repeats(BOTH(WholeReduceMax, (float), dst.tensor, a.tensor), 3, s.block[1],
                               s.repeat[1], order);
                want_groups(dst, a, s, ReduceType::MAX, 64, 3, order);
                dst.verify("WholeReduceMax");
                s.call_repeats(BOTH(WholeReduceMin, (float), dst.tensor, a.tensor), 1, s.block[1],
                               s.repeat[1], order);
                want_groups(dst, a, s, ReduceType::MIN, 64, 1, order);
                dst.verify("WholeReduceMin");
            },
            LANES);
}

KERNEL_TEST(reductions_of_everything, "910b4")
{
    TPipe pipe;
    Local<float> dst(pipe), a(pipe), work(pipe);
    const auto reduce = [&](ReduceType type, Shape s, auto call) {
        s.block[1] = 1;
        s.call(call, call, s.repeat[1]);
        Fold fold{type};
        s.each([&](int r, int lane) {
            fold.take(a.at(s.index(1, a, r, lane)), s.index(1, a, r, lane));
        });
        dst.want(1, fold.value);
        if (type == ReduceType::MAX)
            dst.want(2, as_index(fold.index));
        dst.verify("a reduction of everything");
        return fold.value;
    };
    each_shape(
        64,
        [&](const Shape &s) {
            const LocalTensor<float> to = dst.tensor[1];
            reduce(ReduceType::MAX, s,
                   [&](auto... rest) { ReduceMax(to, a.tensor, work.tensor, rest..., true); });
            reduce(ReduceType::MIN, s,
                   [&](auto... rest) { ReduceMin(to, a.tensor, work.tensor, rest...); });
            const double sum = reduce(ReduceType::SUM, s, [&](auto... rest) {
                ReduceSum(to, a.tensor, work.tensor, rest...);
            });
            EXPECT(s.form != COUNT ||
                   (GetAccVal<float>() == sum && GetReduceRepeatSumSpr<float>() == sum));
        },
        COUNT, KEPT);
}
