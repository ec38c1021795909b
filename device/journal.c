/* A record is seven fields, each with a NUL after it. The file is closed after each, since the
 * program may crash next. */
#include "device/journal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void append(const char *kind, bool is_error, asc_site site, int64_t block,
                   const char *message, const char *fix)
{
    const char *path = secure_getenv("ASC_JOURNAL");
    FILE *file = path ? fopen(path, "ae") : NULL;
    if (!file)
        return;
    fprintf(file, "%s%c%s%c%s%c%" PRIu32 "%c%" PRId64 "%c%s%c%s%c", kind, 0,
            is_error ? "error" : "warning", 0, site.file ? site.file : "", 0, site.line, 0, block,
            0, message, 0, fix ? fix : "", 0);
    fclose(file);
}

void asc_journal_finding(const asc_finding *finding, bool is_in_kernel)
{
    append(asc_finding_name(finding->kind), finding->is_error, finding->place.site,
           is_in_kernel ? (int64_t)finding->place.block : -1, finding->description, finding->fix);
}

void asc_journal_fault(asc_site site)
{
    append("fault", true, site, -1, asc_last_error(), NULL);
}
