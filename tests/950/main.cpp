// The 950's calls against oracles. The parts are headers, so that the adapters are compiled once.
#include "copies.h"
#include "intrinsics.h"
#include "registers.h"
#include "tensors.h"
#include "threads.h"

int main(int count, char **arguments)
{
    return run_tests(count > 1 ? arguments[1] : nullptr);
}
