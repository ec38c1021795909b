/* Answering a caller's questions: the part of the loader that runs an author's code. */
#ifndef ASC_LOADER_HELPER_SERVER_H
#define ASC_LOADER_HELPER_SERVER_H

#include "loader/protocol.h"

typedef struct loader_server loader_server;

/* `memory` is the shared file, which stays the caller's to close. */
asc_status loader_server_create(int memory, loader_server **made);
void loader_server_free(loader_server *server);

/* Reads `question` from its start, and leaves `answer` ready to be read or sent. Gives false if
 * either cannot be. */
bool loader_server_ask(loader_server *server, loader_wire *question, loader_wire *answer);

/* The folder that builds are written in, or NULL if that is not known yet. */
const char *loader_server_cache(const loader_server *server);

#endif
