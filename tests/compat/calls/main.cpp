// Ascend C's kernel calls against oracles. The parts are headers, so that the adapters are compiled
// once. An argument names the one test to run.
#include "dequant.h"
#include "elementwise.h"
#include "intrinsics.h"
#include "library.h"
#include "memory.h"
#include "moves.h"
#include "reduce.h"
#include "scalars.h"

#include <cstdlib>

int main(int count, char **arguments)
{
    for (const Test &test : Test::all()) {
        if (count > 1 && std::strcmp(arguments[1], test.name) != 0)
            continue;
        const int before = failures;
        setenv("ASC_PLATFORM", test.platform, 1);
        expect(asc_settings_reload() == ASC_OK, asc_last_error());
        try {
            test.run();
        } catch (const std::exception &error) {
            expect(false, error.what());
        }
        std::printf("%s %s\n", failures == before ? "ok  " : "FAIL", test.name);
    }
    return failures > 0;
}
