/* A kernel's task type: which kinds of core it runs on. */
#ifndef ASC_LOADER_BUILD_TASK_H
#define ASC_LOADER_BUILD_TASK_H

#include "loader/build/keys.h"

/* Whether its author says. */
bool loader_task_declared(const loader_survey *survey, const loader_choice *choice, uint64_t key,
                          asc_launch_kind *kind);

/* Otherwise the device's compiler goes by what the kernel does. This is the most that its text
 * allows; it has the tokens of each kind of core. */
asc_launch_kind loader_task_possible(loader_list tokens);

/* Whether code that calls these functions of ours does use the matrix unit. */
bool loader_task_multiplies(loader_list symbols);

#endif
