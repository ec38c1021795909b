/* How an operator is found, compiled and cached, on one that is spread over a repository. */
#include "tests/compat/operators.h"

#define LIFT "asccpu run r/maths/lift x.txt "
#define FIRST " | head -n 1"

/* Each test has a fresh copy, but in one place, so that they share their builds. */
static void enter_with_copy(void)
{
    operators_enter();
    expect_output("seq 1 32 >x.txt; copy=$XDG_CACHE_HOME/asccpu/repository\n"
                  "rm -rf \"$copy\" \"${copy%/*}\"/*.heavy; mkdir -p \"$copy/.git\"; cp -R "
                  "\"$repository\"/* \"$copy\"\n"
                  "chmod -R u+w \"$copy\"; ln -s \"$copy\" r",
                  0, "");
}

TEST(code_of_other_folders_is_found)
{
    enter_with_copy();
    expect_output("seq 2 33 >y.txt; " LIFT "| cmp - y.txt", 0, "");
    expect_mention(LIFT "--attr key=-1", 1, "is for another chip and does not compile here");
}

TEST(a_mixed_kernel_is_built_for_each_kind_of_core)
{
    enter_with_copy();
    expect_output(LIFT "--attr key=3 | uniq -c | tr -s ' '", 0, " 8 100\n 8 200\n 8 100\n 8 200\n");
}

/* 4097^2 is 16785409, which rounds to the even float below it. */
TEST(a_large_call_is_optimised_and_has_the_same_bits)
{
    enter_with_copy();
    expect_output("yes 4097 | head -n 32 >x.txt; " LIFT "--attr key=4 | head -n 3", 0, "0\n2\n0\n");
    expect_output("yes 4097 | head -n 1048576 >x.txt; " LIFT
                  "--attr key=4 -o y.txt; head -n 3 y.txt",
                  0, "0\n2\n1\n");
}

TEST(a_missing_piece_is_named_with_its_origin)
{
    enter_with_copy();
    expect_mention(
        "asccpu build r/maths/lift --platform 950", 1,
        "includes atvoss/elewise/elewise_tiling.h, which comes from a checkout of opbase");
    expect_mention("mv r/common/src .; asccpu build r/maths/lift", 1, "uses shared::Shares::");
    expect_output("mkdir other; mv src other; " LIFT "--with other" FIRST, 0, "2\n");
}

TEST(an_edit_never_meets_an_old_build)
{
    enter_with_copy();
    expect_output(LIFT FIRST, 0, "2\n");
    expect_output("sed -i 's/STEP = 1/STEP = 5/' r/common/inc/op_kernel/step.h; " LIFT FIRST, 0,
                  "6\n");
    expect_output("sed -i 's/length_ \\/ blocks/8/' r/common/src/op_host/shares.cpp; " LIFT
                  "| tail -n 1",
                  0, "0\n");
    expect_output("mkdir a b; echo '#define MORE 10' >a/more.h; echo '#define MORE 20' >b/more.h\n"
                  "sed -i '1i #include <more.h>\ns/= 5/= MORE/' r/common/inc/op_kernel/step.h\n"
                  "CPATH=a " LIFT "-o y.txt; head -n 1 y.txt",
                  0, "11\n");
    expect_output("cp b/more.h a; CPATH=a " LIFT FIRST, 0, "21\n");
}

TEST(a_damaged_library_is_built_again)
{
    enter_with_copy();
    expect_output(LIFT ">y.txt; for file in \"$XDG_CACHE_HOME\"/asccpu/*.so; do : >\"$file\"; "
                       "done; " LIFT "| cmp - y.txt",
                  0, "");
}

TEST(an_entry_may_be_named_like_a_c_function_and_have_a_launcher)
{
    enter_with_copy();
    expect_output("sed -i 's/ lift\\([(<]\\)/ remquo\\1/; s/ifdef WITH_EXT/ifndef WITH_EXT/' "
                  "r/maths/lift/op_kernel/lift.cpp; " LIFT FIRST,
                  0, "2\n");
}

TEST(build_writes_commands_that_compile_the_kernel)
{
    enter_with_copy();
    expect_mention("asccpu build r/maths/lift nowhere", 1, "1 of 2 operators did not build");
    expect_output(
        "eval \"$(sed -n 's/, / /g; s/.*\"arguments\": \\[\\(.*op_kernel\\/lift.cpp\"\\)].*/\\1/p' "
        "r/maths/lift/compile_commands.json) -o kernel.o\"; nm kernel.o | grep "
        "-c ' T lift$'",
        0, "1\n");
    expect_output("echo '[]' >r/maths/lift/compile_commands.json; asccpu build r/maths/lift "
                  ">/dev/null 2>&1; cat r/maths/lift/compile_commands.json",
                  0, "[]\n");
}
