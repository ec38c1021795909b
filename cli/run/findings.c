#include "cli/run/findings.h"

#include <string.h>

/* The bytes of the UTF-8 character at `text`, or 0 if it is none. */
static size_t character_length(const unsigned char *text)
{
    const size_t length = *text < 0xc2 || *text > 0xf4 ? 0
                          : *text < 0xe0               ? 2
                          : *text < 0xf0               ? 3
                                                       : 4;
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

/* A file's name can hold any bytes. Those that are no UTF-8 are written as Python would read them.
 */
static const char *quoted(const char *text)
{
    if (!text)
        return "null";
    char *json = LOADER_NEW(char, strlen("\\u0000") * strlen(text) + sizeof "\"\""), *to = json;
    *to++ = '"';
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const size_t length = character_length(at);
        if (length)
            to = mempcpy(to, at, length);
        else if (*at < ' ' || *at >= 0x80)
            to += sprintf(to, "\\u%s%02x", *at < ' ' ? "00" : "dc", *at);
        else
            to += sprintf(to, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        at += length ? length : 1;
    }
    *to = '"';
    return json;
}

void run_findings_add(loader_list *findings, const asc_call_result *result)
{
    for (uint64_t i = 0; i < result->finding_count; i++) {
        const asc_call_finding *found = &result->findings[i];
        const char *json = loader_format(
            "\n    {\"kind\": %s, \"severity\": %s, \"file\": %s, \"line\": %s, \"block\": %s, "
            "\"message\": %s, \"fix\": %s}",
            quoted(found->kind), quoted(found->severity), quoted(found->file),
            found->file ? loader_format("%" PRIu32, found->line) : "null",
            found->block < 0 ? "null" : loader_format("%" PRId32, found->block),
            quoted(found->message), quoted(found->fix));
        if (!loader_contains(*findings, json))
            loader_add(findings, json);
    }
}

cli_status run_findings_write(const char *path, loader_list findings, cli_status status,
                              const char *error)
{
    const char *json =
        loader_format("{\n  \"status\": %d,\n  \"error\": %s,\n  \"findings\": [%s%s]\n}\n", status,
                      quoted(error), loader_join(findings, ","), findings.count ? "\n  " : "");
    return cli_output_bytes(path, json, strlen(json));
}
