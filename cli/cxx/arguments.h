/* The driver's command line, sorted by the step that takes each part. */
#ifndef CLI_CXX_ARGUMENTS_H
#define CLI_CXX_ARGUMENTS_H

#include "cli/cxx/process.h"

#include <asccpu/chip.h>

/* Our one library stands for them all. */
#define CXX_TOOLKIT_LIBRARIES                                                                      \
    "ascendcl acl_rt acl_op_compiler runtime runtime_camodel ascendc_runtime tiling_api register " \
    "platform graph graph_base exe_graph unified_dlog ascendalog c_sec mmpa profapi msprofiler "   \
    "ascend_dump error_manager nnopbase npu_drv npu_drv_camodel ascend_hal acl_op_executor "       \
    "acl_mdl rt2_registry opapi"

/* Of several on one command line, the last in this order counts. */
typedef enum {
    CXX_LINK,
    CXX_ARCHIVE,
    CXX_OBJECT,
    CXX_ASSEMBLY,
    CXX_SYNTAX,
    CXX_PREPROCESS,
    CXX_DEPENDENCIES
} cxx_goal;

typedef struct {
    const char *path;
    bool is_surely_ascend; /* other C++ is Ascend C only if it looks so */
    bool is_c;             /* unless it looks like Ascend C */
    size_t place;          /* in `linking` */
} cxx_source;

typedef struct {
    cxx_goal goal;
    asc_platform platform;
    bool is_checked; /* --check */
    const char *output;
    cxx_source *sources;
    size_t source_count, other_input_count;
    loader_list preprocessing, dependencies, common;
    loader_list linking; /* with the sources in their places */
} cxx_arguments;

/* `words` are what follows `asccpu c++`. */
cli_status cxx_arguments_parse(loader_list words, cxx_arguments *arguments);

/* Whether `word` matches one of the shell patterns, which blanks separate. */
bool cxx_matches(const char *word, const char *patterns);
bool cxx_any_matches(loader_list words, const char *patterns);

#endif
