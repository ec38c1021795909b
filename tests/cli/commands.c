#include "cli/commands/command.h"
#include "cli/files/input.h"
#include "tests/cli/shell.h"
#include "tests/support/values.h"

static void enter_with_points(void)
{
    shell_enter();
    expect_output("printf '0,0\\n3,4\\n1.5,2\\n' >p.csv", 0, "");
}

static const struct {
    const char *script;
    const char *output;
} runs[] = {
    {"asccpu pdist p.csv", "5\n2.5\n2.5\n"},
    {"asccpu pdist -p 1 -o - - <p.csv", "7\n3.5\n3.5\n"},
    {"cat p.csv | asccpu pdist - -p inf --cores 40 --platform 910b1", "4\n2\n2\n"},
    {"cp -- p.csv -p; POSIXLY_CORRECT=1 asccpu pdist -p0 -- -p", "2\n2\n2\n"},
    {"printf '0 0\\n1 1' | asccpu pdist -", "1.4142135\n"},
    {"printf '0 0\\n1 1' | asccpu pdist - --dtype float64", "1.4142135623730951\n"},
    {"printf '0 0\\n1 1' | asccpu split - --sections 1 --format npy | asccpu pdist -",
     "1.4142135623730951\n"},
    {"printf '0 0\\n1 1' | asccpu pdist - --dtype bfloat16 -o d.npy; grep -ac '<f4' d.npy; asccpu "
     "split d.npy --sections 1",
     "1\n# part 0, shape (1,)\n1.4140625\n"},
    {"echo 1,2 | asccpu pdist - -o d.NPY; grep -ac '(0,)' d.NPY", "1\n"},
    {"(echo x,y; cat p.csv) | asccpu pdist - --columns y",
     "asccpu: note: standard input: skipped line 1 as a header, title or comment\n4\n2\n2\n"},
    {"yes 1,2 | head -n 100000 | asccpu split - --indices -1 -o s; grep -ac '(99999, 2)' s0.npy",
     "1\n"},
    {"asccpu pdist p.csv --square --metric sqeuclidean --method direct",
     "0,25,6.25\n25,0,6.25\n6.25,6.25,0\n"},
    {"asccpu pdist p.csv --metric cosine", "nan\nnan\n0\n"},
    {"asccpu pdist p.csv --metric minkowski -p 1", "7\n3.5\n3.5\n"},
    {"echo 0,4 | asccpu cdist - p.csv", "4,3,2.5\n"},
    {"echo 0,4 | asccpu cdist p.csv - --metric hamming", "0.5\n0.5\n1\n"},
    {"printf 'x,y\\n0,4\\n' >a; printf 'y,x\\n4,1\\n' >b; asccpu cdist a b --columns x,y 2>e",
     "1\n"},
    {"printf 'x,y\\n0,4\\n' >a; printf 'u,v\\n0,2\\n' >b; asccpu cdist a b 2>e", "2\n"},
    {"printf 'x,y\\n0,4\\n' >a; printf 'Y,X\\n4,1\\n' >b; asccpu cdist a b 2>&1 | grep -c "
     "\"'x'.*'Y'\"",
     "1\n"},
    {"echo 0 | asccpu split - --sections 1 -o n; echo 0.1234567891 | asccpu cdist - n0.npy",
     "0.1234567891\n"},
    {"printf '0.1\\n0.35\\n0.35\\n' | asccpu pdist -", "0.25\n0.25\n0\n"},
    {"printf '5400000.10\\n7\\n5400000.20\\n' | asccpu pdist - >d",
     "asccpu: note: precision was lost: row 1 of standard input and row 3 of standard input differ "
     "by 0.1, but by 0 as float32; --dtype float64 keeps it\n"},
    {"echo 48.8583701,2 >a; echo 48.8583702,2 >b; asccpu cdist a b 2>&1 | grep -c 'of a and row'",
     "1\n"},
    {"asccpu pdist p.csv -o p.csv; cat p.csv", "5\n2.5\n2.5\n"},
    {"asccpu split p.csv --sections 2",
     "# part 0, shape (2, 2)\n0,0\n3,4\n# part 1, shape (1, 2)\n1.5,2\n"},
    {"asccpu split p.csv --indices 2,1 --form staged --format tsv -o s; cat s0.tsv s1.tsv s2.tsv",
     "0\t0\n3\t4\n3\t4\n1.5\t2\n"},
    {"asccpu split p.csv --indices -1 --axis -1 -o s; ls; asccpu split s1.npy --sections 1",
     "p.csv\ns0.npy\ns1.npy\n# part 0, shape (3, 1)\n0\n4\n2\n"},
    {"asccpu pdist p.csv --check --cores 2",
     "asccpu check: 0 errors, 0 warnings in 2 blocks; 0 raw pointers, 0 accesses to GM of unknown "
     "extent\n5\n2.5\n2.5\n"},
    {"asccpu pdist p.csv --check --form fused",
     "asccpu: note: nothing was checked: only --form staged can be\n5\n2.5\n2.5\n"},
    {"echo 4 | asccpu rsqrt - --form staged --trace t.json 2>/dev/null; grep -c asc_sqrt t.json",
     "0.5\n1\n"},
    {"ulimit -n 40; asccpu split p.csv --sections 100 -o s; ls s*.npy | grep -c .", "100\n"},
};

TEST_EACH(the_command_prints_the_right_result, COUNT_OF(runs))
{
    enter_with_points();
    expect_output(runs[each].script, 0, runs[each].output);
}

static const struct {
    const char *script;
    int status;
    const char *words;
} mentions[] = {
    {"asccpu --version", 0, "asccpu 0."},
    {"asccpu --help", 0, "  split "},
    {"asccpu info --cores 40", 0, "cores        40"},
    {"ASC_PLATFORM=310p ASC_ISA=scalar asccpu info", 0, "ISA          scalar"},
    {"ASC_THREADS=3 ASC_CORES=7 asccpu info", 0, "3, set by ASC_THREADS"},
    {"HWLOC_SYNTHETIC='pack:1 core:1 pu:1024' asccpu info", 0, "on 1 physical core in 1 package"},
    {"asccpu plan pdist --shape 9,128 --dtype float16 -p inf --cores 7 --json", 0,
     "\"data_scale\": \"normal\",\n  \"aligned_m\": 128,\n  \"process_m\": 128,\n"
     "  \"batch_size\": 367,\n  \"block_dim\": 7,\n"},
    {"asccpu plan pdist --shape 9,11777 --json", 0,
     "\"huge\",\n  \"aligned_m\": 11784,\n  \"process_m\": 11520,"},
    {"asccpu plan pdist --shape 9,128 | tr -s ' '", 0, "second rows 93696 2 187392 95.3%"},
    {"asccpu plan pdist --shape 9,128 --cores 2 | tr -s ' '", 0, " 0 0 24 0 24\n 1 24 12 0 12\n"},
    {"asccpu plan split --shape 6,10 --indices 4,2 --json", 0, "\"workspace_bytes\": 320,"},
    {"asccpu", 2, "usage:"},
    {"asccpu kmeans", 2, "'kmeans' is not a command"},
    {"asccpu pdist", 2, "missing"},
    {"asccpu pdist p.csv extra", 2, "unexpected argument 'extra'"},
    {"asccpu pdist p.csv --fast", 2, "unknown option '--fast'"},
    {"asccpu pdist p.csv -p", 2, "-p needs a value"},
    {"asccpu pdist p.csv -p -1", 2, "'-1'"},
    {"asccpu pdist p.csv -p 1,5", 2, "'1,5'"},
    {"asccpu pdist p.csv --metric jaccard", 2, "cosine"},
    {"asccpu pdist p.csv --metric cosine -p 3", 2, "-p is for the metric minkowski"},
    {"asccpu pdist p.csv --metric cosine --check", 1, "staged form has the p-norms but not cosine"},
    {"asccpu cdist p.csv p.csv --square", 2, "cdist does not take --square"},
    {"asccpu cdist p.csv p.csv --check", 2, "no staged form"},
    {"asccpu cdist - -", 2, "only one input"},
    {"echo 1,2,3 | asccpu cdist p.csv -", 1, "2 and 3 columns"},
    {"asccpu pdist p.csv --axis 1", 2, "pdist does not take --axis"},
    {"asccpu pdist p.csv --cores 0", 2, "from 1 to 1024"},
    {"asccpu pdist p.csv --dtype half", 2, "float16"},
    {"asccpu pdist p.csv --form fast", 2, "neither fused nor staged"},
    {"asccpu split p.csv", 2, "needs --sections or --indices"},
    {"asccpu split p.csv --sections 2 --indices 1", 2, "not both"},
    {"asccpu split p.csv --indices 1,,2", 2, "not a whole number"},
    {"asccpu plan info --shape 1", 2, "not an operator"},
    {"asccpu plan pdist", 2, "needs --shape"},
    {"asccpu plan split --shape 4 -p 1", 2, "split does not take -p"},
    {"asccpu plan pdist --shape 2,2 --dtype int8", 1, "not int8"},
    {"ASC_CORES=many asccpu pdist p.csv", 1, "ASC_CORES"},
    {"asccpu pdist absent.csv", 1, "absent.csv: No such file"},
    {"asccpu pdist .", 1, "Is a directory"},
    {"asccpu pdist /dev/zero", 1, "neither .npy nor text"},
    {"yes | tr -d '\\n' | asccpu pdist -", 1, "line 1 is longer than the limit"},
    {"echo 1,x >>p.csv; asccpu pdist p.csv", 1, "p.csv: line 4, column 2"},
    {"asccpu split p.csv --sections 2 --axis 2", 1, "axis 2"},
    {"asccpu pdist p.csv -o absent/d.npy", 1, "cannot write absent/d.npy"},
    {"asccpu pdist p.csv >/dev/full", 1, "No space left"},
    {"asccpu info >/dev/full", 1, "No space left"},
};

TEST_EACH(the_exit_status_and_message_say_what_happened, COUNT_OF(mentions))
{
    enter_with_points();
    expect_mention(mentions[each].script, mentions[each].status, mentions[each].words);
}

TEST(every_command_has_help_with_examples)
{
    shell_enter();
    for (const cli_command *const *command = cli_commands; *command; command++) {
        char script[64], example[64];
        snprintf(script, sizeof script, "asccpu %s --help", (*command)->name);
        snprintf(example, sizeof example, "Examples:\n  asccpu %s", (*command)->name);
        expect_mention(script, 0, example);
    }
}

/* Rows on a line, so that every distance is known: 4.5 million of them, in more than one piece. */
TEST(a_streamed_result_is_right_throughout_for_any_core_count)
{
    enum { ROWS = 3000 };
    shell_enter();
    const asc_tensor x = TEST_TENSOR(ASC_FLOAT64, ROWS, 1);
    for (uint64_t row = 0; row < ROWS; row++)
        test_set(&x, row, (double)(row * row));
    save_tensor("x.npy", &x);
    expect_output("asccpu pdist x.npy -o d.npy --cores 1; "
                  "asccpu pdist x.npy --format npy --cores 7 | cmp - d.npy",
                  0, "");

    cli_array d = {0};
    ck_assert_int_eq(cli_read_file("d.npy", (cli_read_request){0}, &d), CLI_DONE);
    ck_assert_int_eq(d.tensor.shape[0], ROWS * (ROWS - 1) / 2);
    const double *distance = d.tensor.data;
    for (int i = 0; i < ROWS; i++)
        for (int j = i + 1; j < ROWS; j++)
            EXPECT(*distance++ == j * j - i * i, "rows %d and %d", i, j);
    cli_array_free(&d);
}

TEST(a_large_result_is_never_held_in_memory)
{
    enum { ROWS = 20000, RESULT_KIB = ROWS / 2 * ROWS / 1024 * 4 };
    shell_enter();
    const asc_tensor x = TEST_TENSOR(ASC_FLOAT32, ROWS, 0);
    save_tensor("x.npy", &x);
    const shell_result result =
        shell_wait(shell_start("asccpu pdist x.npy --format npy -o /dev/null"));
    ck_assert_int_eq(result.status, 0);
    ck_assert_int_lt(result.peak_kib, RESULT_KIB / 4);
}
