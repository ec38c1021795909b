// Stand-ins for users' kernels, each with the pattern of calls that one kind of operator has.
// All take a matrix of ROWS x COLUMNS floats in x, and another in y.
#ifndef PERF_STAND_INS_KERNELS_H
#define PERF_STAND_INS_KERNELS_H

#include "kernel_operator.h"

namespace stand_ins
{
using namespace AscendC;

constexpr int COLUMNS = 128;

struct Matrices {
    GlobalTensor<float> x, y, z;
    int64_t rows;
};

// A block's share of the rows goes through queues, `tile` rows at a time.
template <typename Compute>
void for_each_tile(const Matrices &m, int tile, bool reads_y, int results, Compute compute)
{
    TPipe pipe;
    TQue<TPosition::VECIN, 2> xs, ys;
    TQue<TPosition::VECOUT, 2> zs;
    TBuf<> scratch;
    const int count = tile * COLUMNS;
    pipe.InitBuffer(xs, 2, count * sizeof(float));
    pipe.InitBuffer(ys, 2, count * sizeof(float));
    pipe.InitBuffer(zs, 2, count * sizeof(float));
    pipe.InitBuffer(scratch, 4 * COLUMNS * sizeof(float) + count * sizeof(float));
    const int64_t share = m.rows / GetBlockNum(), first = GetBlockIdx() * share;
    for (int64_t row = first; row < first + share; row += tile) {
        LocalTensor<float> x = xs.AllocTensor<float>(), y = ys.AllocTensor<float>();
        DataCopy(x, m.x[row * COLUMNS], count);
        if (reads_y)
            DataCopy(y, m.y[row * COLUMNS], count);
        xs.EnQue(x);
        ys.EnQue(y);
        x = xs.DeQue<float>();
        y = ys.DeQue<float>();
        LocalTensor<float> z = zs.AllocTensor<float>();
        compute(z, x, y, scratch.Get<float>());
        xs.FreeTensor(x);
        ys.FreeTensor(y);
        zs.EnQue(z);
        z = zs.DeQue<float>();
        DataCopy(m.z[row / tile * results], z, results);
        zs.FreeTensor(z);
    }
}

using Local = const LocalTensor<float> &;

inline void add_large_tiles(const Matrices &m)
{
    for_each_tile(m, 32, true, 32 * COLUMNS,
                  [](Local z, Local x, Local y, Local) { Add(z, x, y, 32 * COLUMNS); });
}

inline void chain_on_small_tiles(const Matrices &m)
{
    for_each_tile(m, 1, true, COLUMNS, [](Local z, Local x, Local y, Local t) {
        const LocalTensor<half> narrow = t[COLUMNS].ReinterpretCast<half>();
        Sub(t, y, x, COLUMNS);
        Muls(t, t, 0.25f, COLUMNS);
        Add(t, t, x, COLUMNS);
        Cast(narrow, t, RoundMode::CAST_NONE, COLUMNS);
        Abs(narrow, narrow, COLUMNS);
        Cast(z, narrow, RoundMode::CAST_NONE, COLUMNS);
        Maxs(z, z, 0.5f, COLUMNS);
    });
}

// As a pairwise distance does it: one row against many, each reduced in two steps.
inline void reduce_in_counter_mode(const Matrices &m)
{
    for_each_tile(m, 32, true, 32, [](Local z, Local x, Local y, Local) {
        for (int64_t row = 0; row < 32; row++)
            Sub(x[row * COLUMNS], x[row * COLUMNS], y, COLUMNS);
        Mul(x, x, x, 32 * COLUMNS);
        for (int64_t row = 0; row < 32; row++) {
            const LocalTensor<float> squares = x[row * COLUMNS];
            SetMaskCount();
            SetVectorMask<float, MaskMode::COUNTER>(COLUMNS);
            BlockReduceSum<float, false>(squares, squares, 2, MASK_PLACEHOLDER, 1, 1, 8);
            SetVectorMask<float, MaskMode::COUNTER>(COLUMNS / 8);
            WholeReduceSum<float, false>(z[row], squares, MASK_PLACEHOLDER, 1, 1, 1, 8);
            SetMaskNorm();
            ResetMask();
        }
    });
}

inline void softmax_by_rows(const Matrices &m)
{
    for_each_tile(m, 16, false, 16 * COLUMNS, [](Local z, Local x, Local, Local t) {
        for (int64_t at = 0; at < int64_t{16} * COLUMNS; at += COLUMNS) {
            ReduceMax(t, x[at], t[COLUMNS], COLUMNS);
            Adds(z[at], x[at], -t.GetValue(0), COLUMNS);
            Exp(z[at], z[at], COLUMNS);
            ReduceSum(t, z[at], t[COLUMNS], COLUMNS);
            Muls(z[at], z[at], 1 / t.GetValue(0), COLUMNS);
        }
    });
}

inline void normalise_by_rows(const Matrices &m)
{
    for_each_tile(m, 16, true, 16 * COLUMNS, [](Local z, Local x, Local y, Local t) {
        for (int64_t at = 0; at < int64_t{16} * COLUMNS; at += COLUMNS) {
            Mul(t, x[at], x[at], COLUMNS);
            Add(t, t, t[64], 64, 1, BinaryRepeatParams());
            WholeReduceSum(t[COLUMNS], t, 64, 1, 1, 1, 8);
            Adds(t[COLUMNS], t[COLUMNS], 1e-6f, 1);
            Sqrt(t[COLUMNS], t[COLUMNS], 1);
            Muls(z[at], x[at], 1 / t.GetValue(COLUMNS), COLUMNS);
            Mul(z[at], z[at], y[at], COLUMNS);
        }
    });
}

// Short pieces, from wherever an index in GM says.
inline void gather_pieces(const Matrices &m)
{
    constexpr int PIECE = 16;
    TPipe pipe;
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> pieces;
    pipe.InitBuffer(pieces, 2, PIECE * sizeof(float));
    const int64_t count = m.rows * COLUMNS / PIECE, share = count / GetBlockNum();
    const DataCopyExtParams one_piece{1, PIECE * sizeof(float), 0, 0, 0};
    for (int64_t i = GetBlockIdx() * share; i < (GetBlockIdx() + 1) * share; i++) {
        const auto from = static_cast<int64_t>(m.y.GetValue(i) * 4096);
        LocalTensor<float> piece = pieces.AllocTensor<float>();
        DataCopyPad(piece, m.x[from * PIECE], one_piece, DataCopyPadExtParams<float>());
        pieces.EnQue(piece);
        piece = pieces.DeQue<float>();
        DataCopyPad(m.z[i * PIECE], piece, one_piece);
        pieces.FreeTensor(piece);
    }
}

inline void transpose_squares(const Matrices &m)
{
    for_each_tile(m, 16, false, 16 * COLUMNS, [](Local z, Local x, Local, Local) {
        for (int64_t at = 0; at < int64_t{16} * COLUMNS; at += COLUMNS)
            Transpose(z[at].ReinterpretCast<uint16_t>(), x[at].ReinterpretCast<uint16_t>());
    });
}

// The best 64 of each row's 128, with their indices.
inline void sort_by_rows(const Matrices &m)
{
    for_each_tile(m, 16, false, 16 * COLUMNS, [](Local z, Local x, Local, Local t) {
        const LocalTensor<int32_t> indices = t.ReinterpretCast<int32_t>();
        const LocalTensor<float> runs = t[COLUMNS], merged = t[int64_t{3} * COLUMNS];
        const uint16_t lengths[4] = {32, 32, 32, 32};
        CreateVecIndex(indices, 0, COLUMNS);
        for (int64_t at = 0; at < int64_t{16} * COLUMNS; at += COLUMNS) {
            Sort32(runs, x[at], indices.ReinterpretCast<uint32_t>(), COLUMNS / 32);
            MrgSort(merged, MrgSortSrcList<float>(runs, runs[64], runs[128], runs[192]),
                    MrgSort4Info(lengths, false, 0b1111, 1));
            DataCopy(z[at], merged, COLUMNS);
        }
    });
}

inline void running_sum_in_ub(const Matrices &m)
{
    for_each_tile(m, 16, false, 16 * COLUMNS, [](Local z, Local x, Local, Local) {
        float sum = 0;
        for (int i = 0; i < 16 * COLUMNS; i++) {
            sum += x.GetValue(i);
            z.SetValue(i, sum);
        }
    });
}

inline void halves_in_gm(const Matrices &m)
{
    const int64_t share = m.rows * COLUMNS / GetBlockNum(), first = GetBlockIdx() * share;
    for (int64_t i = first; i < first + share; i++)
        m.z.SetValue(i, half(m.x.GetValue(i)) + half(m.y.GetValue(i)));
}

} // namespace stand_ins

#endif
