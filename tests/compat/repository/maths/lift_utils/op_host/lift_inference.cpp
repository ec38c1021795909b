// Registers functions for an operator in another folder, which has a tiling function of its own.
#include "infershape_elewise_util.h"

IMPL_OP(Lift).InferShape(Ops::Base::InferShape4Elewise).Tiling([](gert::TilingContext *) {
    return ge::GRAPH_FAILED;
});
