// Registers a function for an operator in another folder.
#include "infershape_elewise_util.h"

IMPL_OP_INFERSHAPE(Lift).InferShape(Ops::Base::InferShape4Elewise);
