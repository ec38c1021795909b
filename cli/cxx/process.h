/* The driver's child processes and temporary files, neither of which outlives it. */
#ifndef CLI_CXX_PROCESS_H
#define CLI_CXX_PROCESS_H

#include "cli/report.h"
#include "loader/memory.h"

#include <sys/types.h>

/* Makes the temporary folder. Until cxx_finish, a signal that would end this process is passed on
 * to its children, and makes each call here fail. */
cli_status cxx_begin(void);
/* Removes the folder, and then ends the process if there was such a signal. */
cli_status cxx_finish(cli_status status);

/* A new name in the folder. */
const char *cxx_temporary(const char *extension);

/* All that it prints goes to `log`, unless that is NULL. */
cli_status cxx_start(loader_list command, const char *log, pid_t *process);
/* Gives a status as waitpid does. */
int cxx_wait(pid_t process);
/* It is still to be waited for. */
bool cxx_ends_within(pid_t process, double seconds);
/* Starts and waits. Fails unless it exits with 0. */
cli_status cxx_run(loader_list command, const char *log);

/* The folders that lead to `path`. A failure shows when the file is made. */
void cxx_make_parents(const char *path, mode_t mode);

/* A copy that can be added to. */
loader_list cxx_copy(loader_list list);

#endif
