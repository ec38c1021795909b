/* Copies and fills. As on the device, the addresses say which memory is whose. */
#include "device/findings.h"
#include "device/pending.h"
#include "device/signals.h"

#include <asccpu/tiling.h>

#include <string.h>

enum { PIECE_BYTES = 4096 };

/* One end of a transfer. It has no allocation in the host's ordinary memory. */
typedef struct {
    const char *name;
    const void *address;
    uint64_t pitch;
    asc_device_access access;
} side;

static asc_device_status locate(const asc_device_transfer *transfer, side *end)
{
    asc_device_access *access = &end->access;
    uint64_t bytes;
    ASC_DEVICE_TRY(asc_device_require(end->address, end->name));
    if (transfer->bytes > end->pitch)
        return asc_fail(ASC_DEVICE_BAD_ARGUMENT,
                        "%s: %" PRIu64 " bytes do not fit in the %" PRIu64 " of %s", transfer->call,
                        transfer->bytes, end->pitch, end->name);
    if (__builtin_mul_overflow(transfer->rows - 1, end->pitch, &bytes) ||
        __builtin_add_overflow(bytes, transfer->bytes, &bytes) || bytes > INT64_MAX)
        return asc_fail(ASC_DEVICE_BAD_ARGUMENT, "%s: no memory is that large", transfer->call);

    const asc_allocation *allocation = access->allocation = asc_allocation_find(end->address);
    if (!allocation)
        return ASC_DEVICE_OK;
    access->place = (asc_finding_place){transfer->site, transfer->call};
    access->first = (uint64_t)((const unsigned char *)end->address - allocation->data);
    access->end = access->first + bytes;
    if (asc_allocation_check_freed(allocation, access->place, end->name))
        return asc_fail(ASC_DEVICE_BAD_OBJECT, "%s: %s is freed", transfer->call, end->name);
    if (access->end > allocation->bytes && asc_device_is_checked())
        asc_device_report((asc_finding){.kind = ASC_FINDING_GM_BOUNDS,
                                        .place = access->place,
                                        .buffer = asc_device_buffer_name(allocation).text,
                                        .first_byte = (int64_t)allocation->bytes,
                                        .end_byte = (int64_t)access->end,
                                        .fix = "move fewer bytes, or allocate more"},
                          "%s runs %" PRIu64 " bytes past an allocation of %" PRIu64, end->name,
                          access->end - allocation->bytes, allocation->bytes);
    if (access->end > allocation->padded_bytes)
        return asc_fail(ASC_DEVICE_BAD_OBJECT,
                        "%s: %s runs past its allocation of %" PRIu64 " bytes", transfer->call,
                        end->name, allocation->bytes);
    return ASC_DEVICE_OK;
}

static void move_rows(const asc_device_transfer *transfer)
{
    for (uint64_t row = 0; row < transfer->rows; row++) {
        unsigned char *to = (unsigned char *)transfer->to + row * transfer->to_pitch;
        if (transfer->is_fill)
            memset(to, transfer->value, transfer->bytes);
        else
            memmove(to, (const unsigned char *)transfer->from + row * transfer->from_pitch,
                    transfer->bytes);
    }
}

/* Rows with gaps between them are noted one by one, so that two streams can share a matrix. */
static void note(const asc_device_transfer *transfer, asc_object *stream, const side *end)
{
    if (!end->access.allocation)
        return;
    asc_device_access access = end->access;
    const uint64_t pieces = end->pitch == transfer->bytes ? 1 : transfer->rows;
    for (uint64_t i = 0; i < pieces; i++, access.first += end->pitch) {
        access.end = pieces > 1 ? access.first + transfer->bytes : access.end;
        asc_pending_access(stream, &access);
    }
}

/* A copy to the host ends the checker's view, so it warns there of what nothing wrote. */
static void carry_definedness(const asc_device_transfer *transfer, const side *to, const side *from,
                              uint64_t row)
{
    asc_gm_ledger *target = to->access.allocation ? to->access.allocation->ledger : NULL;
    const asc_allocation *source = from->access.allocation;
    unsigned char shadow[PIECE_BYTES];
    if (!source || !source->ledger) {
        if (target)
            asc_workspace_map_write(&target->map, (uintptr_t)to->address + row * to->pitch,
                                    transfer->bytes, NULL, true);
        return;
    }
    for (uint64_t done = 0; done < transfer->bytes; done += PIECE_BYTES) {
        const uint64_t bytes = asc_min_u64(PIECE_BYTES, transfer->bytes - done);
        const uint64_t first = from->access.first + row * from->pitch + done;
        memset(shadow, 0, bytes);
        asc_workspace_map_read(&source->ledger->map, (uintptr_t)source->data + first, bytes,
                               shadow);
        const unsigned char *undefined = memchr(shadow, UINT8_MAX, bytes);
        if (target) {
            asc_workspace_map_write(&target->map, (uintptr_t)to->address + row * to->pitch + done,
                                    bytes, undefined ? shadow : NULL, true);
        } else if (undefined) {
            const unsigned char *after = memchr(undefined, 0, (size_t)(shadow + bytes - undefined));
            asc_device_warn(
                (asc_finding){.kind = ASC_FINDING_UNWRITTEN_OUTPUT,
                              .place = from->access.place,
                              .buffer = asc_device_buffer_name(source).text,
                              .first_byte = (int64_t)first + (undefined - shadow),
                              .end_byte =
                                  (int64_t)first + (after ? after - shadow : (int64_t)bytes),
                              .fix = "write all of the output, or copy only the part that is"},
                "the host gets device memory that nothing wrote");
            return;
        }
    }
}

static void move_checked(const asc_device_transfer *transfer, asc_object *stream, const side *to,
                         const side *from)
{
    if (stream)
        asc_device_catch_signals(); /* for the pinned pages that are protected from now on */
    note(transfer, stream, from);
    note(transfer, stream, to);
    /* With ordinary memory at one end, the call returns only when the copy is over. */
    if (stream && (!to->access.allocation || (!transfer->is_fill && !from->access.allocation)))
        asc_pending_retire(&stream->clock);
    for (uint64_t row = 0; row < transfer->rows; row++)
        carry_definedness(transfer, to, from, row);
    asc_pending_protect(to->access.allocation, false);
    asc_pending_protect(from->access.allocation, false);
    move_rows(transfer);
    asc_pending_protect(to->access.allocation, true);
    asc_pending_protect(from->access.allocation, true);
}

/* An unchecked move is left for the caller, to do without the lock. */
static asc_device_status prepare(const asc_device_transfer *transfer, bool is_checked)
{
    side to = {"the destination", transfer->to, transfer->to_pitch, {.is_write = true}};
    side from = {"the source", transfer->from, transfer->from_pitch};
    asc_object *stream = NULL;
    if (transfer->stream)
        ASC_DEVICE_TRY(asc_stream_find(*transfer->stream, &stream));
    ASC_DEVICE_TRY(locate(transfer, &to));
    if (!transfer->is_fill)
        ASC_DEVICE_TRY(locate(transfer, &from));
    if (is_checked)
        move_checked(transfer, stream, &to, &from);
    return ASC_DEVICE_OK;
}

asc_device_status asc_device_move(const asc_device_transfer *transfer)
{
    ASC_DEVICE_TRY(asc_device_require(transfer, "the transfer"));
    ASC_DEVICE_TRY(asc_device_require(transfer->call, "the transfer's name"));
    if (!ASC_RESERVED_IS_ZERO(transfer))
        return asc_fail(ASC_DEVICE_BAD_ARGUMENT, "a transfer's reserved words must be zero");
    if (transfer->bytes == 0 || transfer->rows == 0)
        return ASC_DEVICE_OK;
    const bool is_checked = asc_device_is_checked();
    ASC_DEVICE_TRY(ASC_LOCKED(prepare(transfer, is_checked)));
    if (!is_checked)
        move_rows(transfer);
    return ASC_DEVICE_OK;
}
