/* The operators of examples/operators, on shapes with several tiles and a tail. */
#include "tests/compat/operators.h"

#include <math.h>

enum { ROWS = 33, COLUMNS = 1003, COUNT = ROWS * COLUMNS };
static float x[COUNT], golden[COUNT];

#define EVERY_WAY " --platform 910b4 --check --cores 1,7,40"
#define AGREE "the results of all 3 core counts agree"

/* Multiples of 1/16, which every float dtype holds. */
static void enter_with_input(void)
{
    operators_enter();
    for (int i = 0; i < COUNT; i++)
        x[i] = (float)test_between(-100, 100) / 16;
    save_floats("x.npy", x, ROWS, COLUMNS);
}

TEST(softsign_in_each_dtype)
{
    enter_with_input();
    for (int i = 0; i < COUNT; i++)
        golden[i] = x[i] / (1 + fabsf(x[i]));
    save_floats("y.npy", golden, ROWS, COLUMNS);
    expect_mention("asccpu run \"$examples/softsign\" x.npy --expect y.npy" EVERY_WAY, 0, AGREE);
    expect_mention("asccpu run \"$examples/softsign\" x.npy:float16 --expect y.npy --cores 40", 0,
                   "y with 40 cores matches y.npy");
    expect_output("echo 1,-3 >t.csv; asccpu run \"$examples/softsign\" t.csv:bfloat16", 0,
                  "0.5,-0.75\n");
}

TEST(sum_squares_across_cores)
{
    enter_with_input();
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += x[i] * x[i];
    save_floats("y.npy", &(float){(float)sum}, 1, 1);
    expect_mention("asccpu run \"$examples/sum_squares\" x.npy --expect y.npy" EVERY_WAY, 0, AGREE);
}

TEST(chunk_fills_a_list)
{
    enter_with_input();
    for (int part = 0; part < 3; part++)
        save_floats((char[]){(char)('a' + part), '\0'}, x + part * COUNT / 3, ROWS / 3, COLUMNS);
    expect_mention("asccpu run \"$examples/chunk\" x.npy -o 0.npy -o 1.npy -o 2.npy --expect a "
                   "--expect b --expect c" EVERY_WAY "; cmp 2.npy c",
                   0, AGREE);
    expect_output(
        "printf '1 2 3 4\\n5 6 7 8\\n' | asccpu run \"$examples/chunk\" - -o - -o - --attr axis=-1",
        0, "# y[0], shape (2, 2)\n1,2\n5,6\n# y[1], shape (2, 2)\n3,4\n7,8\n");
    expect_mention("asccpu run \"$examples/chunk\" x.npy", 2,
                   "y is a list, and nothing implies its length: give one -o for each");
    expect_mention("asccpu run \"$examples/chunk\" x.npy -o y.npy --attr axis=2", 1,
                   "error: x has no such axis\nasccpu: the shape inference of Chunk failed");
    expect_output("echo 1 2 3 4 | asccpu run \"$examples/chunk\" - -o -:2,2:float32", 0,
                  "1,2\n3,4\n");
}

TEST(scaled_add_with_and_without_its_optional_input)
{
    enter_with_input();
    for (int i = 0; i < COUNT; i++)
        golden[i] = -1.5F * x[i];
    save_floats("z.npy", golden, ROWS, COLUMNS);
    expect_mention("asccpu run \"$examples/scaled_add\" x.npy x.npy --attr alpha=-2.5 --expect "
                   "z.npy" EVERY_WAY,
                   0, AGREE);
    expect_mention("asccpu run \"$examples/scaled_add\" x.npy --attr alpha=-1.5 --expect z.npy", 0,
                   "matches z.npy");
    expect_output("echo 1 >a; echo 10 >b; asccpu run \"$examples/scaled_add\" y=a b --attr alpha=2",
                  0, "21\n");
}

TEST(arguments_are_checked_against_the_definition)
{
    static const struct {
        const char *arguments;
        int status;
        const char *message;
    } cases[] = {
        {"x.npy", 2, "ScaledAdd needs --attr alpha=VALUE, a number"},
        {"x.npy --attr beta=1", 2, "no attribute 'beta'; it has alpha"},
        {"x.npy --attr alpha=1,2", 2, "--attr alpha is '1,2' but must be a number"},
        {"x.npy --attr alpha=1 --attr alpha=1", 2, "given twice"},
        {"--attr alpha=1", 2, "has the inputs x [y], but 0 were given"},
        {"x.npy x.npy x.npy --attr alpha=1", 2, "but 3 were given"},
        {"x.npy --attr alpha=1 -o a -o b", 2, "has the outputs z, but 2 were given"},
        {"x.npy:flaot --attr alpha=1", 2, "x.npy:flaot: "},
        {"x.npy --attr alpha=1 -o z.npy:3,-1", 2, "'3,-1' is no shape"},
        {"x.npy x.npy:float16 --attr alpha=1", 1,
         "x float32, y float16; it takes (float32, float32), (float16, float16). FILE:DTYPE "
         "converts an input"},
        {"x.npy --attr alpha=1 -o z.npy:2 --expect x.npy", 1,
         "z has the shape (2,), but x.npy has (33, 1003)"},
        {"x.npy --attr alpha=1 --operator Other", 2, "the folder defines ScaledAdd"},
    };
    enter_with_input();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char script[256];
        snprintf(script, sizeof script, "asccpu run \"$examples/scaled_add\" %s",
                 cases[i].arguments);
        expect_mention(script, cases[i].status, cases[i].message);
    }
    expect_mention("asccpu run . x.npy", 1, "it has no op_host/*.cpp");
    expect_mention("CXX=absent asccpu run \"$examples/scaled_add\" x.npy", 1, "CXX is 'absent'");
}
