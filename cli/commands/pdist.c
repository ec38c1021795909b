#include "cli/commands/command.h"
#include "cli/commands/distances.h"

#include <asccpu/plan.h>

static cli_status describe_plan(const cli_arguments *arguments, const asc_tensor *x,
                                const asc_launch_info *launch, cli_plan_sheet *sheet)
{
    static const char *const norms[] = {[ASC_NORM_HAMMING] = "hamming",
                                        [ASC_NORM_MANHATTAN] = "manhattan",
                                        [ASC_NORM_EUCLIDEAN] = "euclidean",
                                        [ASC_NORM_CHEBYSHEV] = "chebyshev",
                                        [ASC_NORM_GENERAL] = "general"};
    if (x->rank != 2)
        return cli_misuse("pdist needs --shape N,M");
    asc_pdist_plan plan;
    CLI_TRY(cli_library(asc_pdist_plan_make((uint64_t)x->shape[0], (uint64_t)x->shape[1], x->dtype,
                                            arguments->p, launch->cores, launch->ub_bytes, &plan)));
    const bool huge = plan.data_scale == ASC_SCALE_HUGE;
    *sheet = (cli_plan_sheet){
        .facts = {{"norm", "the kind of distance that p selects", .word = norms[plan.norm]},
                  {"data_scale", huge ? "a row is taken in pieces" : "UB holds whole rows",
                   .word = huge ? "huge" : "normal"},
                  {"aligned_m", "the row length in whole data blocks", plan.aligned_m},
                  {"process_m", "elements of a row in UB at once", plan.process_m},
                  {"batch_size", "second rows in UB at once", plan.batch_size},
                  {"block_dim", "blocks launched", plan.block_dim}},
        .ub = plan.ub,
        .work = plan.pairs,
        .work_unit = "pairs"};
    return CLI_DONE;
}

const cli_command cli_pdist_command = {
    .name = "pdist",
    .summary = "distances between all pairs of rows",
    .usage = "IN [-o OUT] [-p P] [--metric NAME] [--square]",
    .description =
        "Writes the distances between the rows of IN, in SciPy's order: (0,1), (0,2),\n"
        "..., (1,2), .... IN is .npy or delimited text, or - for standard input.\n"
        "Text is read as float32 and a .npy of integers as float64, unless --dtype says\n"
        "otherwise. OUT is text unless it ends in .npy, and may be larger than memory.\n",
    .examples = "  asccpu pdist points.csv -o distances.npy\n"
                "  asccpu pdist iris.csv --columns 1-4 -p inf --dtype float64\n"
                "  asccpu pdist embeddings.npy --metric cosine --square -o matrix.npy\n"
                "  printf '0,0\\n3,4\\n' | asccpu pdist -\n",
    .least_operands = 1,
    .most_operands = 1,
    .option_groups = CLI_OPTIONS_PDIST | CLI_OPTIONS_METRIC | CLI_OPTIONS_SQUARE |
                     CLI_OPTIONS_FILES | CLI_OPTIONS_OPERATOR | CLI_OPTIONS_LAUNCH,
    .run = cli_distances_run,
    .plan = describe_plan,
};
