/* Follows a kernel's pointers to their allocations, and learns afterwards what it did to them. */
#include "device/arguments.h"

#include "device/pending.h"

#include <asccpu/tiling.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_BYTES = 4096 };

/* The checker does not see stores through raw pointers, but a change shows in the first bytes. */
typedef struct asc_argument_note {
    asc_device_phrase name;
    const unsigned char *pointer;
    uint64_t sampled;
    unsigned char sample[SAMPLE_BYTES];
} note;

static asc_device_phrase argument_name(const asc_device_kernel *kernel, uint64_t index)
{
    const char *name = kernel->argument_names ? kernel->argument_names : "";
    for (uint64_t i = 0; i < index && strchr(name, ','); i++)
        name = strchr(name, ',') + 1;
    name += strspn(name, " ");
    asc_device_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "the argument %.*s", (int)strcspn(name, ","), name);
    return phrase;
}

static void take_note(asc_argument_notes *notes, const asc_allocation *allocation,
                      const unsigned char *pointer, const asc_device_phrase *name)
{
    note *added = &notes->notes[notes->count];
    const uint64_t offset = asc_min_u64((uint64_t)(pointer - allocation->data), allocation->bytes);
    added->name = offset ? asc_device_buffer_name(allocation) : *name;
    added->pointer = pointer;
    added->sampled = asc_min_u64(SAMPLE_BYTES, allocation->bytes - offset);
    memcpy(added->sample, pointer, added->sampled);
    notes->buffers[notes->count++] =
        (asc_gm_buffer){allocation->data, allocation->bytes, added->name.text};
    /* Only its name tells a workspace from an output. */
    if (allocation->ledger)
        allocation->ledger->is_scratch = strcasestr(name->text, "workspace") != NULL;
}

static void check_word(const asc_device_kernel *kernel, uint64_t index, size_t word,
                       asc_argument_notes *notes)
{
    const asc_device_argument *argument = &kernel->arguments[index];
    const asc_finding_place place = {kernel->site, kernel->name};
    const unsigned char *pointer;
    memcpy((void *)&pointer, (const char *)argument->value + word * sizeof pointer, sizeof pointer);
    const asc_allocation *allocation = asc_allocation_find(pointer);
    const bool is_on_device = allocation && allocation->kind == ASC_ON_DEVICE;
    if (!is_on_device && !(pointer && argument->is_pointer))
        return;
    const asc_device_phrase name = argument_name(kernel, index);
    if (!is_on_device)
        asc_device_report(
            (asc_finding){.kind = ASC_FINDING_GM_BOUNDS,
                          .place = place,
                          .fix = "pass memory from aclrtMalloc, and copy the data there"},
            "%s is a host pointer, which the device cannot follow", name.text);
    else if (!asc_allocation_check_freed(allocation, place, name.text) && argument->is_pointer)
        take_note(notes, allocation, pointer, &name);
}

/* Any word of a struct that points into device memory is taken for a pointer. */
asc_device_status asc_arguments_check(const asc_device_kernel *kernel, asc_argument_notes *notes)
{
    notes->buffers = calloc(kernel->argument_count + 1, sizeof *notes->buffers);
    notes->notes = calloc(kernel->argument_count + 1, sizeof *notes->notes);
    if (!notes->buffers || !notes->notes)
        return asc_fail(ASC_DEVICE_NO_MEMORY, "out of memory for the checker");
    for (uint64_t i = 0; i < kernel->argument_count; i++) {
        const asc_device_argument *argument = &kernel->arguments[i];
        for (size_t word = 0; word < (argument->is_pointer ? 1 : argument->bytes / sizeof(void *));
             word++)
            check_word(kernel, i, word, notes);
    }
    return ASC_DEVICE_OK;
}

static void note_change(const note *taken)
{
    const asc_allocation *allocation = asc_allocation_find(taken->pointer);
    if (!allocation || !allocation->ledger)
        return;
    uint64_t first = 0, end = taken->sampled;
    while (first < end && taken->sample[first] == taken->pointer[first])
        first++;
    while (first < end && taken->sample[end - 1] == taken->pointer[end - 1])
        end--;
    const asc_span changed = asc_span_of((uintptr_t)taken->pointer + first, end - first);
    if (first < end)
        asc_ledger_touch(allocation->ledger, true, &changed);
}

typedef struct {
    asc_object *stream;
    asc_finding_place place;
} task;

static void note_accesses(asc_allocation *allocation, void *erased)
{
    const task *own = erased;
    for (int is_write = 0; is_write <= 1 && allocation->ledger; is_write++) {
        const asc_span span = asc_ledger_take(allocation->ledger, is_write);
        const uint64_t first = span.start - (uintptr_t)allocation->data;
        if (span.bytes && !allocation->is_freed)
            asc_pending_access(own->stream, &(asc_device_access){own->place, allocation, first,
                                                                 first + span.bytes, is_write});
    }
}

void asc_arguments_note_accesses(asc_object *stream, const asc_device_kernel *kernel,
                                 const asc_argument_notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        note_change(&notes->notes[i]);
    asc_allocations_visit(note_accesses, &(task){stream, {kernel->site, kernel->name}});
}

void asc_argument_notes_free(asc_argument_notes *notes)
{
    free(notes->buffers);
    free(notes->notes);
}
