/* Linked into a program, this drops the cross-core flag call on the line that WITHOUT_LINE names.
 */
#include <asccpu/sync.h>

#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
__typeof__(asc_cross_core_set_at) __real_asc_cross_core_set_at, __wrap_asc_cross_core_set_at;
__typeof__(asc_cross_core_wait_at) __real_asc_cross_core_wait_at, __wrap_asc_cross_core_wait_at;

static bool is_kept(asc_site site)
{
    const char *line = getenv("WITHOUT_LINE");
    return !line || strtoul(line, NULL, 10) != site.line;
}

void __wrap_asc_cross_core_set_at(asc_site site, asc_flag_mode mode, asc_pipe pipe, uint32_t id)
{
    if (is_kept(site))
        __real_asc_cross_core_set_at(site, mode, pipe, id);
}

void __wrap_asc_cross_core_wait_at(asc_site site, uint32_t id)
{
    if (is_kept(site))
        __real_asc_cross_core_wait_at(site, id);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
