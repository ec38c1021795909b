// Ascend C's kernel calls against oracles. The parts are headers, so that the adapters are compiled
// once. An argument names the one test to run.
#include "dequant.h"
#include "elementwise.h"
#include "findings.h"
#include "functions.h"
#include "intrinsics.h"
#include "language.h"
#include "library.h"
#include "memory.h"
#include "moves.h"
#include "reduce.h"
#include "scalars.h"

int main(int count, char **arguments)
{
    return run_tests(count > 1 ? arguments[1] : nullptr);
}
