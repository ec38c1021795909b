/* Prints the findings of each faulty kernel in docs/checker.md, and fails unless its fix is clean.
 */
#include "tests/docs/scene.h"

#include <stdio.h>
#include <string.h>

static const asc_check_report *check(const example *e)
{
    static scene memory;
    memset(&memory, 0, sizeof memory);
    const asc_gm_buffer buffers[] = {
        {memory.x, sizeof memory.x, "x"},
        {memory.y, sizeof memory.y, "y", strcmp(e->finding, "unwritten-output") == 0}};
    const asc_status status = asc_launch(
        e->kernel, &memory, BLOCKS,
        &(asc_launch_options){BLOCKS, .platform = ASC_PLATFORM_910B4, .check = ASC_CHECK_ON,
                              .buffers = buffers, .buffer_count = 2, .report = ASC_OFF});
    if (status == ASC_OK || status == ASC_ERR_CHECK)
        return asc_last_check();
    fprintf(stderr, "%s\n", asc_last_error());
    return NULL;
}

int main(void)
{
    for (const example *pair = examples; pair->kernel; pair += 2) {
        const asc_check_report *report = check(&pair[0]);
        if (!report)
            return 1;
        fwrite(report->text, 1, (size_t)(strstr(report->text, "asccpu check:") - report->text),
               stdout);
        report = check(&pair[1]);
        if (!report || report->errors + report->warnings > 0) {
            fprintf(stderr, "the fix is not clean:\n%s", report ? report->text : "");
            return 1;
        }
    }
    return 0;
}
