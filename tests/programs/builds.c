/* Whole programs, from their sources to their results, by each way that there is to build one. */
#include "tests/compat/operators.h"

/* The toolkit's folder, for this build folder. */
#define STAGE_TOOLKIT                                                                              \
    "top=$examples/../..; paths=$(asccpu c++ --print-paths); "                                     \
    "$top/compat/toolkit/stage.sh $PWD/kit $(command -v asccpu) $(echo \"$paths\" | sed -n 2p) "   \
    "$(echo \"$paths\" | sed -n 1p) $top/compat/cmake; "

TEST(the_matrix_example)
{
    operators_enter();
    expect_output("asccpu run $examples/../programs/matmul.asc --check 2>log", 0,
                  "0 of 49152 elements are wrong\n");
}

TEST_EACH(the_cube_by_class_and_by_raw_offsets, 2)
{
    operators_enter();
    EXPECT_OK(test_set_variable("chip", each ? "950" : "910b1"));
    expect_output(
        "asccpu run $examples/../../tests/programs/cube.asc --platform $chip --check 2>log", 0,
        "0 wrong\n0 wrong\n");
}

TEST(the_tutorial)
{
    operators_enter();
    expect_output("cp $examples/../programs/add.asc .; asccpu run add.asc --check 2>log", 0,
                  "0 of 8192 sums are wrong\n");
    expect_mention("sed -i /MTE2_V/d add.asc; asccpu run add.asc --check --report r.json", 3,
                   "add.asc:28: error: missing-sync");
    expect_mention("cat r.json", 0, "\"file\": \"add.asc\", \"line\": 28, \"block\": 0");
    expect_mention("sed /aclrtSynchronizeStream/d $examples/../programs/add.asc >add.asc; "
                   "asccpu run add.asc --check --allow host-sync",
                   0, "add.asc:59: warning: host-sync");
}

TEST(a_program_s_arguments_and_endings)
{
    operators_enter();
    expect_output("echo 'extern \"C\" int puts(const char *); int main(int n, char **words) { "
                  "while (n > 2) {} puts(words[1]); return n; }' >a.cpp",
                  0, "");
    expect_output("asccpu run a.cpp -- '-x y'", 1, "-x y\nasccpu: a.cpp exited with 2\n");
    expect_mention("asccpu run a.cpp", 1, "a.cpp crashed");
    expect_mention("asccpu run a.cpp --timeout 0.1 1 2", 1, "timed out");
    expect_mention("asccpu run a.cpp --attr n=1", 2, "--attr is for an operator");
    expect_mention("asccpu run none.asc", 1, "none.asc: No such file");
}

TEST(launches_in_every_place)
{
    operators_enter();
    expect_output("asccpu run $examples/../../tests/programs/launches.asc", 0,
                  "constructed\n0 failures\n");
}

TEST(a_source_without_a_launch_is_unchanged)
{
    operators_enter();
    expect_output("echo 'int a = operator<<<int>(b, \"<<<\"); // f<<<1>>>()' >a.cpp; "
                  "asccpu c++ -E -P a.cpp | tail -n 1",
                  0, "int a = operator<<<int>(b, \"<<<\");\n");
}

TEST(cmake_finds_the_language_through_the_toolkit_s_folder)
{
    operators_enter();
    expect_mention(STAGE_TOOLKIT "bash -ec '. kit/set_env.sh; "
                                 "cmake -S $examples/../programs/library -B build >log; "
                                 "cmake --build build >log'; ASC_CHECK=1 build/demo",
                   0, "0 of 64 products are wrong");
}

TEST(two_phase_calls)
{
    operators_enter();
    expect_mention(
        "tests=$examples/../../tests/programs; mkdir 'a \"b'; "
        "cp -R $examples/scaled_add $examples/chunk $tests/ramp 'a \"b'; chmod -R u+w .; "
        "asccpu build 'a \"b'/* --aclnn; api='-I build_out/op_api/include "
        "-L build_out/op_api/lib -lcust_opapi'; "
        "asccpu c++ $examples/scaled_add/examples/*.cpp $api -o example; "
        "asccpu c++ $tests/two_phase.c $api; cat build_out/op_api/include/aclnn_ramp.h",
        0, "aclnnRampTensorGetWorkspaceSize(\n    aclTensor *xRef,");
    expect_output("./example", 0, "10.5 21 31.5 42 52.5 63\n");
    expect_output("./a.out 2>log", 0, "0 failures\n");
    expect_output("ASC_CHECK=1 ./a.out checked 2>log", 0, "0 failures\n");
    expect_mention("cd a\\ *; mkdir ramp/op_api; echo 'l0op::Ramp(l0op::Sort(x));' "
                   ">ramp/op_api/aclnn_ramp.cpp; asccpu build ramp --aclnn",
                   1, "calls other operators (Sort)");
}

TEST(a_kernel_s_gtest)
{
    operators_enter();
    expect_mention("cp -R $examples/scaled_add .; chmod -R u+w .; b=build/tests/ut/op_kernel; "
                   "cmake -S $examples/../../compat/cmake/ASC/gtest -B $b -DOPERATORS=scaled_add "
                   ">log; cmake --build $b >log; cd $b; ctest -V",
                   0, "[  PASSED  ] 1 test");
}
