// total += the weighted sum of a list, with a choice of flaws.
#include "kernel_operator.h"
#include "misfit_tiling.h"

using namespace AscendC;

#if __has_include("misfit_factor.h")
#include "misfit_factor.h"
#else
constexpr float FACTOR = 1;
#endif

// NOLINTNEXTLINE(misc-no-recursion)
static int64_t Descend(int64_t depth)
{
    volatile int64_t frame[64] = {depth};
    return depth == INT64_MAX ? 0 : Descend(depth + 1) + frame[0];
}

static void Misbehave(Flaw flaw)
{
    TQue<TPosition::VECIN, 1> queue;
    GetTPipePtr()->InitBuffer(queue, 1, ONE_BLK_SIZE);
    if (flaw == WILD_POINTER)
        *reinterpret_cast<volatile int *>(ONE_BLK_SIZE) = 1; // NOLINT(performance-no-int-to-ptr)
    if (flaw == FULL_STACK)
        Descend(0);
    if (flaw == EMPTY_QUEUE)
        queue.DeQue<float>(); // the empty queue
    for (volatile bool again = flaw == ENDLESS_LOOP; again;) {
    }
    int32_t few[2] = {};
    volatile int32_t *element = few;
    element[flaw == PAST_AN_ARRAY ? 2 : 0] = 1; // past the array
    TBuf<> spare;
    if (flaw == NO_ROOM_AND_NO_EVENT)
        GetTPipePtr()->InitBuffer(spare, 200000);
    const LocalTensor<float> harmless = spare.Get<float>();
    if (flaw == NO_INIT_BUFFER)
        Duplicate(harmless[ROW], 0, ROW);
}

#ifdef MISFIT_UNIT_TEST
template <uint32_t mode>
#else
extern "C"
#endif
__global__ __aicore__ void misfit(GM_ADDR /*total*/, GM_ADDR terms, GM_ADDR total,
                                  GM_ADDR /*workspace*/, GM_ADDR tiling)
{
    GET_TILING_DATA_WITH_STRUCT(MisfitTiling, plan, tiling);
    const Flaw flaw = plan.given.flaw;
    if (flaw == IDLE)
        return;
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 2 * ROW * sizeof(float));
    const LocalTensor<float> sum = buffer.Get<float>(), term = sum[ROW];
    if (GetBlockIdx() == GetBlockNum() - 1)
        Misbehave(flaw);

    const ListTensorDesc list(terms);
    GlobalTensor<float> to, from;
    to.SetGlobalBuffer(reinterpret_cast<float *>(total));
    for (int64_t row = GetBlockIdx(); row < plan.rows; row += GetBlockNum()) {
        DataCopy(sum, to[row * ROW], ROW);
        for (uint32_t i = 0; i < list.GetSize(); i++) {
            from.SetGlobalBuffer(list.GetDataPtr<float>(i));
            DataCopy(term, from[(row - (flaw == NO_BLOCK_OFFSET ? GetBlockIdx() : 0)) * ROW], ROW);
            if (flaw != NO_EVENT && flaw != NO_ROOM_AND_NO_EVENT)
                PipeBarrier<PIPE_ALL>();
            Axpy(sum, term, FACTOR * plan.given.weights[i], ROW); // the unordered read
            PipeBarrier<PIPE_ALL>();
        }
        if (flaw != UNWRITTEN)
            DataCopy(to[row * ROW + (flaw == OVERRUN ? 256 : 0)], sum, ROW);
        PipeBarrier<PIPE_ALL>();
    }
}
