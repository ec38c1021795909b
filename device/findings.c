/* Prints and counts the findings about the host's calls. */
#include "device/findings.h"

#include "device/journal.h"
#include "runtime/core/settings.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct seen {
    struct seen *next;
    asc_finding_kind kind;
    asc_site site, other;
} seen;

static seen *reported;
static atomic_uint_fast64_t errors;

bool asc_device_is_checked(void)
{
    asc_launch_options settings;
    return asc_settings_resolve(NULL, &settings) == ASC_OK && settings.check != ASC_CHECK_OFF;
}

asc_status asc_device_allowed(uint32_t *kinds)
{
    const char *names = getenv("ASC_ALLOW");
    *kinds = 0;
    for (size_t length; names && *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        asc_finding_kind kind = 1;
        const char *name;
        while ((name = asc_finding_name(kind)) &&
               (strncmp(name, names, length) != 0 || name[length]))
            kind++;
        if (!name)
            return asc_fail(ASC_ERR_SETTING, "ASC_ALLOW has '%.*s', which is no finding",
                            (int)length, names);
        *kinds |= UINT32_C(1) << kind;
    }
    return ASC_OK;
}

void asc_device_count_findings(const asc_check_report *report)
{
    errors += report->errors;
    for (uint64_t i = 0; i < report->errors + report->warnings; i++)
        asc_journal_finding(report->findings[i], true);
}

uint64_t asc_device_check_errors(void)
{
    return errors;
}

static bool same_site(asc_site a, asc_site b)
{
    return a.file == b.file && a.line == b.line;
}

static bool is_new(const asc_finding *finding)
{
    for (const seen *old = reported; old; old = old->next)
        if (old->kind == finding->kind && same_site(old->site, finding->place.site) &&
            same_site(old->other, finding->other.site))
            return false;
    seen *entry = malloc(sizeof *entry);
    if (entry) {
        *entry = (seen){reported, finding->kind, finding->place.site, finding->other.site};
        reported = entry;
    }
    return true;
}

static asc_device_phrase where(asc_site site)
{
    asc_device_phrase phrase = {"(unknown line)"};
    if (site.file)
        snprintf(phrase.text, sizeof phrase.text, "%s:%" PRIu32, site.file, site.line);
    return phrase;
}

asc_device_phrase asc_device_buffer_name(const asc_allocation *allocation)
{
    asc_device_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "the %s memory from %.220s",
             allocation->kind == ASC_ON_DEVICE ? "device" : "pinned",
             where(allocation->made_at).text);
    return phrase;
}

static void publish(asc_finding finding, const char *description, bool is_error)
{
    uint32_t allowed;
    is_error &= asc_device_allowed(&allowed) != ASC_OK || !(allowed >> finding.kind & 1);
    errors += is_error;
    if (!is_new(&finding))
        return;
    finding.description = description;
    finding.is_error = is_error;
    finding.count = 1;

    fprintf(stderr, "%s: %s: %s: %s\n    in %s, on the host\n", where(finding.place.site).text,
            is_error ? "error" : "warning", asc_finding_name(finding.kind), description,
            finding.place.call);
    if (finding.other.call)
        fprintf(stderr, "    other side: %s: %s\n", where(finding.other.site).text,
                finding.other.call);
    if (finding.buffer)
        fprintf(stderr, "    bytes %" PRId64 " to %" PRId64 " of %s\n", finding.first_byte,
                finding.end_byte - 1, finding.buffer);
    fprintf(stderr, "    fix: %s\n", finding.fix);
    asc_journal_finding(&finding, false);
    asc_on_finding(&finding);
}

void asc_device_report(asc_finding finding, const char *description, ...)
{
    char text[ASC_MESSAGE_BYTES];
    va_list values;
    va_start(values, description);
    vsnprintf(text, sizeof text, description, values);
    va_end(values);
    publish(finding, text, true);
}

void asc_device_warn(asc_finding finding, const char *description)
{
    publish(finding, description, false);
}
