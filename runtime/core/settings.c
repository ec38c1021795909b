/* Resolves a launch's options against the ASC_* variables. */
#include "runtime/core/settings.h"

#include "runtime/core/error.h"
#include "runtime/core/isa.h"
#include "runtime/core/lock.h"

#include <asccpu/tiling.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_STACK_BYTES = 1 << 16, DEFAULT_STACK_BYTES = 1 << 20, MAX_STACK_BYTES = 1 << 30 };

static struct {
    bool read;
    asc_status status;
    asc_launch_options values;
    char message[ASC_MESSAGE_BYTES];
} environment;

static const char *variable(const char *name)
{
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

static asc_status read_count(const char *name, uint32_t most, uint32_t *count)
{
    const char *text = variable(name);
    if (!text)
        return ASC_OK;
    const bool digits_only = text[strspn(text, "0123456789")] == '\0';
    const unsigned long value = digits_only ? strtoul(text, NULL, 10) : 0;
    if (value < 1 || value > most)
        return asc_fail(ASC_ERR_SETTING, "%s is '%.64s': use a whole number from 1 to %" PRIu32,
                        name, text, most);
    *count = (uint32_t)value;
    return ASC_OK;
}

static asc_status read_switch(const char *name, asc_switch *value)
{
    const char *text = variable(name);
    if (!text)
        return ASC_OK;
    if (strcmp(text, "0") != 0 && strcmp(text, "1") != 0)
        return asc_fail(ASC_ERR_SETTING, "%s is '%.64s': use 0 or 1", name, text);
    *value = *text == '1' ? ASC_ON : ASC_OFF;
    return ASC_OK;
}

static asc_status read_check(asc_check_mode *mode)
{
    const char *text = variable("ASC_CHECK");
    if (!text || strcmp(text, "0") == 0)
        *mode = ASC_CHECK_OFF;
    else if (strcmp(text, "1") == 0)
        *mode = ASC_CHECK_ON;
    else if (strcmp(text, "strict") == 0)
        *mode = ASC_CHECK_STRICT;
    else
        return asc_fail(ASC_ERR_SETTING, "ASC_CHECK is '%.64s': use 0, 1 or strict", text);
    return ASC_OK;
}

/* A path is kept for good, because a launch may still be using it when the variable changes. */
static asc_status read_trace(const char **path)
{
    static struct kept_path {
        struct kept_path *next;
        char text[];
    } *kept;
    const char *text = variable("ASC_TRACE");
    if (!text)
        return ASC_OK;
    struct kept_path *entry = kept;
    while (entry && strcmp(entry->text, text) != 0)
        entry = entry->next;
    if (!entry) {
        const size_t bytes = strlen(text) + 1;
        if (!(entry = malloc(sizeof *entry + bytes)))
            return asc_fail(ASC_ERR_MEMORY, "out of memory for ASC_TRACE");
        memcpy(entry->text, text, bytes);
        entry->next = kept;
        kept = entry;
    }
    *path = entry->text;
    return ASC_OK;
}

static asc_status read_variables(asc_launch_options *values)
{
    *values = (asc_launch_options){.platform = ASC_PLATFORM_HOST,
                                   .isa = asc_best_isa(),
                                   .pin = ASC_ON,
                                   .stack_bytes = DEFAULT_STACK_BYTES,
                                   .trace = "",
                                   .report = ASC_ON};
    ASC_TRY(read_count("ASC_CORES", ASC_MAX_CORES, &values->cores));
    ASC_TRY(read_count("ASC_THREADS", ASC_MAX_THREADS, &values->threads));
    ASC_TRY(read_switch("ASC_PIN", &values->pin));
    ASC_TRY(read_check(&values->check));
    ASC_TRY(read_trace(&values->trace));

    const char *platform = variable("ASC_PLATFORM");
    if (platform && asc_platform_from_name(platform, &values->platform) != ASC_OK)
        return asc_fail(ASC_ERR_SETTING, "ASC_PLATFORM: %s", asc_last_error());
    const char *isa = variable("ASC_ISA");
    if (isa && asc_isa_from_name(isa, &values->isa) != ASC_OK)
        return asc_fail(ASC_ERR_SETTING, "ASC_ISA: %s", asc_last_error());
    if (!asc_isa_available(values->isa))
        return asc_fail(ASC_ERR_SETTING, "ASC_ISA is '%s', which this CPU cannot run", isa);
    return ASC_OK;
}

static asc_status copy_environment(bool read_again, asc_launch_options *values)
{
    asc_lock();
    if (read_again || !environment.read) {
        environment.status = read_variables(&environment.values);
        environment.read = environment.status != ASC_ERR_MEMORY;
        if (environment.status != ASC_OK)
            snprintf(environment.message, sizeof environment.message, "%s", asc_last_error());
    }
    const asc_status status = environment.status;
    if (status != ASC_OK)
        asc_set_error("%s", environment.message);
    *values = environment.values;
    asc_unlock();
    return status;
}

asc_status asc_settings_reload(void)
{
    asc_launch_options values;
    return copy_environment(true, &values);
}

static asc_status validate(const asc_launch_options *options)
{
    if (options->reserved_word || !ASC_RESERVED_IS_ZERO(options))
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: the reserved words must be zero");
    if (options->cores > ASC_MAX_CORES)
        return asc_fail(ASC_ERR_LIMIT, "launch options: %" PRIu32 " cores; the limit is %d",
                        options->cores, ASC_MAX_CORES);
    if (options->threads > ASC_MAX_THREADS)
        return asc_fail(ASC_ERR_LIMIT, "launch options: %" PRIu32 " threads; the limit is %d",
                        options->threads, ASC_MAX_THREADS);
    if (options->ub_bytes > ASC_MAX_UB_BYTES || options->ub_bytes % ASC_DATA_BLOCK_BYTES)
        return asc_fail(ASC_ERR_LIMIT,
                        "launch options: ub_bytes is %" PRIu32 ", not a multiple of %d up to %d",
                        options->ub_bytes, ASC_DATA_BLOCK_BYTES, ASC_MAX_UB_BYTES);
    if (options->platform && !asc_chip_of(options->platform))
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: %d is no platform", options->platform);
    if (options->isa && !asc_isa_name(options->isa))
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: %d is no ISA", options->isa);
    if (options->isa && !asc_isa_available(options->isa))
        return asc_fail(ASC_ERR_UNSUPPORTED, "launch options: this CPU cannot run %s",
                        asc_isa_name(options->isa));
    if ((unsigned)options->pin > ASC_OFF)
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: pin is %d, not an asc_switch",
                        options->pin);
    if ((unsigned)options->report > ASC_OFF)
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: report is %d, not an asc_switch",
                        options->report);
    if ((unsigned)options->check > ASC_CHECK_STRICT)
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: check is %d, not an asc_check_mode",
                        options->check);
    if ((unsigned)options->kind > ASC_LAUNCH_MIXED_1_2)
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: kind is %d, not an asc_launch_kind",
                        options->kind);
    if ((unsigned)options->language > ASC_LANGUAGE_ASCEND_C)
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: language is %d, not an asc_language",
                        options->language);
    if (options->buffer_count && !options->buffers)
        return asc_fail(ASC_ERR_ARGUMENT, "launch options: buffers is NULL, but has a count");
    if (options->stack_bytes &&
        (options->stack_bytes < MIN_STACK_BYTES || options->stack_bytes > MAX_STACK_BYTES))
        return asc_fail(ASC_ERR_LIMIT,
                        "launch options: a stack of %" PRIu64 " bytes; use 64 KiB to 1 GiB",
                        options->stack_bytes);
    return ASC_OK;
}

asc_status asc_settings_resolve(const asc_launch_options *options, asc_launch_options *settings)
{
    ASC_TRY(copy_environment(false, settings));
    if (options) {
        ASC_TRY(validate(options));
#define OVERRIDE(field) settings->field = options->field ? options->field : settings->field
        OVERRIDE(cores);
        OVERRIDE(threads);
        OVERRIDE(platform);
        OVERRIDE(isa);
        OVERRIDE(pin);
        OVERRIDE(stack_bytes);
        OVERRIDE(workspace_bytes);
        OVERRIDE(workspace);
        OVERRIDE(check);
        OVERRIDE(trace);
        OVERRIDE(buffers);
        OVERRIDE(buffer_count);
        OVERRIDE(report);
        OVERRIDE(ub_bytes);
        OVERRIDE(kind);
        OVERRIDE(allowed);
        OVERRIDE(cube_kernel);
        OVERRIDE(language);
#undef OVERRIDE
    }
    if (!settings->cores)
        settings->cores = asc_chip_of(settings->platform)->vector_cores;
    if (!settings->ub_bytes)
        settings->ub_bytes = asc_chip_of(settings->platform)->memory_bytes[ASC_UB];
    return ASC_OK;
}
